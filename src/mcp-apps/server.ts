// Reads what an MCP server gives, in the shapes that its clients return.
import type { McpUiResourceMeta } from '@modelcontextprotocol/ext-apps/app-bridge';
import { refuse } from '../../runtime/error.js';
import type { McpAppsClient } from './options.js';

const APP_TYPE = /^text\/html\s*;\s*profile="?mcp-app"?$/i;

interface ResourceContent {
  readonly uri: string;
  readonly mimeType?: string;
  readonly text?: string;
  readonly blob?: string;
  readonly _meta?: { readonly ui?: McpUiResourceMeta };
}

export interface AppResource {
  readonly html: string;
  readonly meta?: McpUiResourceMeta;
}

interface ToolsPage {
  readonly tools: readonly { name: string; _meta?: { ui?: { visibility?: readonly string[] } } }[];
  readonly nextCursor?: string;
}

export async function readContents(client: McpAppsClient, uri: string): Promise<readonly ResourceContent[]> {
  const result = (await client.readResource({ uri })) as Partial<AppResource> & {
    mimeType?: string;
    contents?: ResourceContent[];
  };
  return result?.contents ?? [{ uri, mimeType: result?.mimeType, text: result?.html, _meta: { ui: result?.meta } }];
}

export async function readApp(client: McpAppsClient, uri: string): Promise<AppResource> {
  const content = (await readContents(client, uri)).find(({ mimeType }) => APP_TYPE.test(mimeType ?? ''));
  const bytes = content?.blob && Uint8Array.from(atob(content.blob), (character) => character.charCodeAt(0));
  const html = bytes ? new TextDecoder().decode(bytes) : content?.text;
  if (!html) refuse('invalid', `${uri} has no content of the type text/html;profile=mcp-app.`);
  return { html, meta: content!._meta?.ui };
}

/** Whether the server lists this tool as one that apps may call. */
export async function isForApps(client: McpAppsClient, name: string): Promise<boolean> {
  if (!client.listTools) return true;
  const asked = new Set<string | undefined>();
  for (let cursor: string | undefined; !asked.has(cursor);) {
    asked.add(cursor);
    // The official client takes `cursor`, and the AI SDK's takes `params.cursor`.
    const page = (await client.listTools((cursor && { cursor, params: { cursor } }) as never)) as ToolsPage;
    const tool = page.tools.find((listed) => listed.name === name);
    if (tool) return tool._meta?.ui?.visibility?.includes('app') ?? true;
    cursor = page.nextCursor;
  }
  return false;
}
