export { QUESTION_TOOL, type ManagedAgentSessions } from './events.js';
export { projectManagedAgent } from './projection.js';
export type { ManagedAgentRecord } from './records.js';
export { createManagedAgentReducer, type ManagedAgentReducer } from './reducer.js';
export { createManagedAgentRelay, type ManagedAgentRelayOptions } from './relay.js';
export { createManagedAgentRuntime } from './runtime.js';
export type { ManagedAgentRuntime, ManagedAgentRuntimeOptions } from './types.js';
