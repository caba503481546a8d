import '@ghost-ui/core/connect/ai-sdk';
import '@ghost-ui/core/elements/app';
import '@ghost-ui/core/elements/select';
import '@ghost-ui/core/elements/switch';
import '@ghost-ui/core/elements/usage';
import { mcpApps } from '@ghost-ui/core/mcp-apps';

const post = (path: string) => async (request: object) => {
  const headers = { 'content-type': 'application/json' };
  const response = await fetch(path, { method: 'POST', headers, body: JSON.stringify(request) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
};

// An MCP App reaches its server through two routes.
const client = { readResource: post('/api/mcp/read-resource'), callTool: post('/api/mcp/call-tool') };
const chat = document.querySelector('ghost-app') ?? document.querySelector('ghost-chat')!;
chat.renderers = { tool: mcpApps({ sandboxUrl: '/api/mcp/sandbox', client }) };

// The markup is for the scripted model. A real one has a name, and no use for the made-up settings.
const { name } = await (await fetch('/api/model')).json();
if (name) {
  chat.querySelector('#model')!.textContent = `Replies come from ${name}.`;
  for (const setting of chat.querySelectorAll('[slot=tools]')) setting.remove();
}
