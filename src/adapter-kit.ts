export { withCapabilities, type CapabilityRules } from '../runtime/adapter/capabilities.js';
export type * from '../runtime/adapter/draft.js';
export {
  emptyReplyId,
  NO_FACTS,
  withApproval,
  withFacts,
  withPart,
  type Facts,
  type MessageFacts,
} from '../runtime/adapter/facts.js';
export { DISCONNECTED, failureOf } from '../runtime/adapter/failure.js';
export { createRuntimeOwner, type OwnedRuntime, type RuntimeOwner } from '../runtime/adapter/owned-runtime.js';
export {
  createProjector,
  type Projector,
  type ProjectorDefinition,
  type RunState,
} from '../runtime/adapter/projector.js';
export { addUsage, usageOf } from '../runtime/adapter/usage.js';
export { createPacer, mergeDeltas, type MergeRules } from '../runtime/conversation/bursts.js';
export type { Conversation, ConversationMembers } from '../runtime/conversation/conversation.js';
export { notSent } from '../runtime/conversation/delivery.js';
export type * from '../runtime/conversation/driver.js';
export { createInlineConverter } from '../runtime/conversation/files.js';
export { wellFormedHistory, type HistoryRules } from '../runtime/conversation/history.js';
export { freeId } from '../runtime/conversation/ids.js';
export type { BodyContext, PageOptions, RuntimeOptions, ServerOptions } from '../runtime/conversation/options.js';
export type { AppendedMessage } from '../runtime/conversation/outside.js';
export { createPageConversation } from '../runtime/conversation/page/keeper.js';
export { decidedApproval, editedInputOf } from '../runtime/conversation/responses.js';
export type { SavedThread } from '../runtime/conversation/saved.js';
export { createServerConversation } from '../runtime/conversation/server/keeper.js';
export type {
  BrowserTool,
  BrowserTools,
  ToolContext,
  ToolDefinition,
  ToolResult,
} from '../runtime/conversation/tools.js';
export { createId } from '../runtime/id.js';
export { createHttpFetch, type HttpOptions } from './adapters/shared/http.js';
export { endingOfFinishReason, failureOfFinishReason } from './adapters/shared/finish-reasons.js';
export { withStorage, type StoredBackend } from './threads/with-storage.js';
