import { createMCPClient, mcpAppClientCapabilities, readMCPAppResource, splitMCPAppTools } from '@ai-sdk/mcp';
import { InMemoryTransport } from '@modelcontextprotocol/server';
import { createDiceServer } from './server.ts';

/** Connects the AI SDK's MCP client to the server in this process. A server elsewhere needs only another transport. */
export async function connectMcp() {
  const [transport, serverTransport] = InMemoryTransport.createLinkedPair();
  await createDiceServer().connect(serverTransport);
  const client = await createMCPClient({ transport, capabilities: mcpAppClientCapabilities });
  const { modelVisible, appVisible } = splitMCPAppTools(await client.listTools());
  return {
    tools: client.toolsFromDefinitions(modelVisible),
    readResource: ({ uri }: { uri: string }) => readMCPAppResource({ client, uri }),
    callTool({ name, arguments: input }: { name: string; arguments?: Record<string, unknown> }) {
      if (!appVisible.tools.some((tool) => tool.name === name)) throw new Error(`Apps may not call ${name}.`);
      return client.callTool({ name, arguments: input });
    },
  };
}
