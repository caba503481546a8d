import { randomInt } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { registerAppResource, registerAppTool, RESOURCE_MIME_TYPE } from '@modelcontextprotocol/ext-apps/server';
import { McpServer } from '@modelcontextprotocol/server';
import { build } from 'esbuild';
import { z } from 'zod';

const APP_URI = 'ui://dice';
const pathOf = (name: string) => fileURLToPath(new URL(name, import.meta.url));

/** An app is one HTML text, so its script is bundled into it. */
async function appHtml(): Promise<string> {
  const { outputFiles } = await build({ entryPoints: [pathOf('dice.js')], bundle: true, minify: true, write: false });
  return `${readFileSync(pathOf('dice.html'), 'utf8')}<script>${outputFiles[0].text}</script>`;
}

/** An MCP server on the official SDK, with one tool and its app. */
export function createDiceServer(): McpServer {
  const server = new McpServer({ name: 'dice', version: '1.0.0' });
  registerAppTool(
    server,
    'roll_dice',
    {
      description: 'Rolls dice, and shows them to the user.',
      inputSchema: z.object({ count: z.number().int().min(1).max(4) }),
      _meta: { ui: { resourceUri: APP_URI, visibility: ['model', 'app'] } },
    },
    ({ count }) => {
      const dice = Array.from({ length: count }, () => randomInt(1, 7));
      return { content: [{ type: 'text', text: dice.join(', ') }], structuredContent: { dice } };
    },
  );
  registerAppResource(server, 'Dice', APP_URI, {}, async () => ({
    contents: [{ uri: APP_URI, mimeType: RESOURCE_MIME_TYPE, text: await appHtml() }],
  }));
  return server;
}
