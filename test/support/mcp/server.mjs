// A real MCP server with one app, for tests.
import { registerAppResource, registerAppTool, RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/server';
import { createMcpHandler, McpServer } from '@modelcontextprotocol/server';
import { buildSync } from 'esbuild';
import { z } from 'zod';

let html;
function appHtml() {
  const options = { entryPoints: [`${import.meta.dirname}/app.js`], bundle: true, minify: true, write: false };
  const style = `body { margin: 0 } button { display: block; width: 100%; height: 90px; border: 0; font: 20px var(--font-sans);
    background: var(--color-background-secondary); color: var(--color-text-primary) }`;
  return (html ??= `<!doctype html><style>${style}</style><button>Count</button><script>${buildSync(options).outputFiles[0].text}</script>`);
}

/** `declared` gives the policy of the app at `ui://online`. The app at `ui://counter` declares none. */
export function createCounterServer(declared = () => ({})) {
  return createMcpHandler(() => {
    const server = new McpServer({ name: 'counter', version: '1.0.0' });
    const inputSchema = z.object({ by: z.number() });
    const count = ({ by }) => ({ content: [{ type: 'text', text: String(by) }], structuredContent: { count: by } });
    const tool = (name, ui) => registerAppTool(server, name, { inputSchema, _meta: { ui } }, count);
    tool('show_counter', { resourceUri: 'ui://counter' });
    tool('increase', { visibility: ['app'] });
    tool('reset', { visibility: ['model'] });

    const app = (uri, content) =>
      registerAppResource(server, uri, uri, {}, () => ({
        contents: [{ uri, mimeType: RESOURCE_MIME_TYPE, ...content() }],
      }));
    app('ui://counter', () => ({ text: appHtml() }));
    app('ui://online', () => ({ blob: Buffer.from(appHtml()).toString('base64'), _meta: { ui: { csp: declared() } } }));
    server.registerResource('notes', 'notes://today', {}, ({ href }) => ({
      contents: [{ uri: href, text: 'Private' }],
    }));
    return server;
  }).fetch;
}
