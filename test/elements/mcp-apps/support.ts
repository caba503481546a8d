import { Client, StreamableHTTPClientTransport } from '@modelcontextprotocol/client';
import { mcpApps } from '../../../src/mcp-apps/index.js';
import { mountChat } from '../support/chat.js';
import { one, until } from '../support/dom.js';
import { message, tool } from '../support/host.js';

// The SDK logs each message that passes.
console.debug = () => {};

export const SANDBOXES = {
  'another origin': `http://localhost:${location.port}/mcp-sandbox.html`,
  'the page’s origin': '/mcp-sandbox.html',
};

const client = new Client({ name: 'test', version: '1.0.0' });
const connected = client.connect(new StreamableHTTPClientTransport(new URL('/mcp', location.href)));

export const question = message('q', 'user', 'Count');

export const counterCall = (state, more = {}, resourceUri = 'ui://counter') =>
  tool('show_counter', state, { input: { by: 1 }, metadata: { app: { resourceUri } }, ...more });
export const finishedCall = (resourceUri?) =>
  counterCall('output', { output: { content: [], structuredContent: { count: 1 } } }, resourceUri);

/** A chat with the renderer. `sent` lists what reached the MCP server, other than lists of tools. */
export async function mountApps(options = {}, messages = [question]) {
  await connected;
  const sent = [];
  const watched = {
    listTools: () => client.listTools(),
    readResource: (request) => (sent.push(request.uri), client.readResource(request)),
    callTool: (request) => (sent.push(request), client.callTool(request)),
  };
  const renderers = { tool: mcpApps({ sandboxUrl: SANDBOXES['another origin'], client: watched, ...options }) };
  const { chat, host } = await mountChat({ messages }, { renderers });
  const frame = () => one(chat, 'iframe');

  function post(data): Promise<any> {
    const { port1, port2 } = new MessageChannel();
    if (frame()?.contentWindow.length) frame().contentWindow[0].postMessage(data, '*', [port2]);
    return new Promise((resolve) => (port1.onmessage = (event) => resolve(event.data)));
  }

  /** Waits until the app in the frame answers. */
  async function ready() {
    let hasAnswered = false;
    await until(() => {
      void post({ values: ['heard'] }).then(() => (hasAnswered = true));
      return hasAnswered;
    }, 'the app');
  }

  const app = (...values) => post({ values });
  return {
    chat,
    host,
    sent,
    client: watched,
    frame,
    ready,
    app,
    onTeardown: (...values) => post({ values, onTeardown: true }),
  };
}

/** A chat whose reply has just opened an app. */
export async function openApp(options = {}, call = finishedCall()) {
  const mounted = await mountApps(options);
  mounted.host.stream([call]);
  await mounted.ready();
  return mounted;
}

/** Repeats `read` until its result passes `check`, or the test times out. */
export async function eventually(read, check) {
  let last;
  do last = await read();
  while (!check(last));
  return last;
}
