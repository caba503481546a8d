export { withCapabilities, type CapabilityRules } from '../runtime/adapter/capabilities.js';
export type * from '../runtime/adapter/draft.js';
export {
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
export { createId } from '../runtime/id.js';
export { createInlineConverter } from './adapters/shared/attachments.js';
export { createHttpFetch, type HttpOptions } from './adapters/shared/http.js';
export type { RuntimeOptions } from './adapters/shared/options.js';
