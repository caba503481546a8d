export { projectA2a } from './projection.js';
export { createA2aReducer, type A2aRecord, type A2aReducer, type A2aReply } from './reducer.js';
export { createA2aRuntime } from './runtime.js';
export type { A2aRuntime, A2aRuntimeOptions } from './types.js';
