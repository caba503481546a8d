import type { ToolPart } from '../../runtime/model/parts.js';

/** The part of an MCP client that apps need. The official SDK's client and the AI SDK's both fit. */
export interface McpAppsClient {
  /** Resolves with the result of `resources/read`, or with that of the AI SDK's `readMCPAppResource`. */
  readResource(request: { uri: string }): Promise<unknown>;
  callTool(request: { name: string; arguments?: Record<string, unknown> }): Promise<unknown>;
  /** With this, a call to a tool that is not meant for apps is refused. Without it, your server must refuse it. */
  listTools?(request?: never): Promise<unknown>;
}

/** What an app asks of its host. */
export type McpAppRequest =
  | { readonly type: 'tool'; readonly name: string; readonly arguments?: Record<string, unknown> }
  | { readonly type: 'resource'; readonly uri: string }
  | { readonly type: 'link'; readonly url: string }
  | { readonly type: 'message'; readonly text: string };

export type McpAppVerdict = 'allow' | 'ask' | 'deny';

export interface McpAppsOptions {
  /** Where you serve the package's `dist/cdn/mcp-sandbox.html`. */
  readonly sandboxUrl: string;
  /** The client of the MCP server, or a function that gives the one behind a call. */
  readonly client: McpAppsClient | ((call: ToolPart) => McpAppsClient | Promise<McpAppsClient>);
  /** The `ui://` address of a call's app. The default reads the AI SDK's tool metadata. */
  readonly resourceOf?: (call: ToolPart) => string | undefined;
  /** Decides each request. `undefined` keeps the default, which asks the reader about all but reading a `ui://` resource. */
  readonly policy?: (
    request: McpAppRequest,
    call: ToolPart,
  ) => McpAppVerdict | undefined | Promise<McpAppVerdict | undefined>;
}
