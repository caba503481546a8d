// The manual's example, on the built bundle under a strict policy, with the AI SDK in front of a real MCP server.
import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { createMCPClient, mcpAppClientCapabilities, readMCPAppResource, splitMCPAppTools } from '@ai-sdk/mcp';
import { convertToModelMessages, createUIMessageStreamResponse, streamText, toUIMessageStream } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { chromium } from 'playwright';
import { beforeAll, expect, onTestFinished, test } from 'vitest';
import { root } from '../../scripts/build/entries.mjs';
import { serve } from '../integration/backends/support/loopback.js';
import { chromiumOptions } from '../support/browsers/find.mjs';
import { createCounterServer } from '../support/mcp/server.mjs';
import { build, chatIn } from './connect/site.js';

const POLICY = { 'content-security-policy': "default-src 'self'; require-trusted-types-for 'script'" };
const PAGE = `<!doctype html><meta charset="utf-8"><script type="module" src="/example.js"></script>
  <ghost-ai-sdk src="/api/chat"><ghost-chat></ghost-chat></ghost-ai-sdk>`;
const FROM_BUNDLE = `const { mcpApps } = await (await import('/ghost/ghost.js')).loadMcpApps();`;

const model = new MockLanguageModelV4({
  doStream: async () => ({
    stream: ReadableStream.from(
      (async function* () {
        yield { type: 'tool-call', toolCallId: 'count', toolName: 'show_counter', input: '{"by":3}' };
        await appWasRead;
        yield { type: 'finish', finishReason: { unified: 'tool-calls' }, usage: { inputTokens: {}, outputTokens: {} } };
      })(),
    ),
  }),
} as any);
let markRead;
const appWasRead = new Promise((resolve) => (markRead = resolve));

async function startSite() {
  const mcp = await serve(createCounterServer());
  const client = await createMCPClient({
    transport: { type: 'http', url: mcp.url },
    capabilities: mcpAppClientCapabilities,
  });
  const tools = client.toolsFromDefinitions(splitMCPAppTools(await client.listTools()).modelVisible);
  const file = async (path, type, change = (text) => text) =>
    new Response(change(await readFile(join(root, path), 'utf8')), { headers: { 'content-type': type } });

  const site = await serve(async (request) => {
    const { pathname } = new URL(request.url);
    const body = request.method === 'POST' && (await request.json());
    switch (pathname) {
      case '/':
        return new Response(PAGE, { headers: { 'content-type': 'text/html', ...POLICY } });
      case '/example.js':
        return file('test/docs/examples/mcp-apps.js', 'text/javascript', (text) =>
          text.replace(/^import .*/, FROM_BUNDLE),
        );
      case '/api/chat': {
        const { stream } = streamText({ model, tools, messages: await convertToModelMessages(body.messages) });
        return createUIMessageStreamResponse({ stream: toUIMessageStream({ stream, tools }) });
      }
      case '/api/mcp/read-resource':
        markRead();
        return Response.json(await readMCPAppResource({ client, uri: body.uri }));
      case '/api/mcp/call-tool':
        return Response.json(await client.callTool(body));
      default:
        return file(
          pathname.replace('/ghost/', 'dist/cdn/'),
          pathname.endsWith('.html') ? 'text/html' : 'text/javascript',
        );
    }
  });
  onTestFinished(async () => void (await client.close(), await Promise.all([site.close(), mcp.close()])));
  return site;
}

beforeAll(build, 300_000);

test('a tool with an app in its AI SDK metadata opens it, and the app calls a tool once the reader allows it', async () => {
  const site = await startSite();
  const browser = await chromium.launch(chromiumOptions());
  onTestFinished(() => browser.close());
  const page = await browser.newPage();
  const errors = [];
  page.on('pageerror', (error) => errors.push(error));
  await page.goto(site.url);
  await page.waitForFunction(() => document.querySelector('ghost-chat').renderers);
  const chat = chatIn(page);
  await chat.send('Count');

  const count = page.frameLocator('iframe').frameLocator('iframe').getByRole('button', { name: 'Count: 3' });
  await count.waitFor();
  const result = page.evaluate(() => {
    const { port1, port2 } = new MessageChannel();
    const { contentWindow } = document.querySelector('ghost-mcp-app').shadowRoot.querySelector('iframe');
    contentWindow[0].postMessage({ values: ['call', 'increase', { by: 4 }] }, '*', [port2]);
    return new Promise((resolve) => (port1.onmessage = ({ data }) => resolve(data)));
  });
  await chat.button('Allow').waitFor();
  await chat.button('Allow').press('Enter');
  expect(await result).toEqual({ count: 4 });
  expect(errors).toEqual([]);
});
