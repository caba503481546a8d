// The one module of a plain page. The connection tags are small, and each fetches its SDK when it first appears.
import '../connect/a2a.js';
import '../connect/ag-ui.js';
import '../connect/ai-sdk.js';
import '../connect/eve.js';
import '../connect/langgraph.js';
import '../connect/openai.js';
import '../connect/opencode.js';
import { watchDocument } from './autoload.js';

export { createLocalRuntime, readText } from '../adapters/local/index.js';
export * from '../../elements/workspace/app/define.js';
export * from '../chat-model.js';
export * from '../chat-runtime.js';
export * from '../index.js';
export { loadElements } from './autoload.js';

watchDocument();

/** Fetches the language packs, for `registerStrings`. */
export const loadLanguages = () => import('../languages.js');

/** Fetches `{ mcpApps }`, the host of MCP Apps. */
export const loadMcpApps = () => import('../mcp-apps/index.js');

/** Fetches `createThreads` and `clearStorage`. */
export const loadThreads = () => import('../threads/index.js');
