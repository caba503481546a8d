// Puts the MCP server at /mcp and the sandbox page at /mcp-sandbox.html, on the test runner's own server.
import { text } from 'node:stream/consumers';
import { sandboxPage } from '../../../scripts/build/sandbox-page.mjs';
import { createCounterServer } from './server.mjs';

let host;
const handle = createCounterServer(() => ({
  connectDomains: [`http://${host}/backend/files/declared`],
  resourceDomains: [`http://${host}/backend/files/declared.svg`, '*', 'http:', `x; default-src http://${host}`],
}));

export async function mcp(context, next) {
  if (context.path === '/mcp-sandbox.html') return void Object.assign(context, { type: 'html', body: sandboxPage() });
  if (context.path !== '/mcp') return next();
  const { method, headers, href } = context;
  host = context.host;
  const response = await handle(new Request(href, { method, headers, body: (await text(context.req)) || undefined }));
  context.body = await response.text();
  context.status = response.status;
  context.set(Object.fromEntries(response.headers));
}
