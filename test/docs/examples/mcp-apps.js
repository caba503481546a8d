import { mcpApps } from '@ghost-ui/core/mcp-apps';

async function post(path, request) {
  const response = await fetch(path, { method: 'POST', body: JSON.stringify(request) });
  if (!response.ok) throw new Error(`${path} answered ${response.status}`);
  return response.json();
}

document.querySelector('ghost-chat').renderers = {
  tool: mcpApps({
    sandboxUrl: '/ghost/mcp-sandbox.html',
    client: {
      readResource: (request) => post('/api/mcp/read-resource', request),
      callTool: (request) => post('/api/mcp/call-tool', request),
    },
  }),
};
