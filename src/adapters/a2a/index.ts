export { projectA2a } from './projection.js';
export { createA2aReducer, type A2aRecord, type A2aReducer, type A2aReply } from './reducer.js';
export { createA2aRuntime, type A2aRuntime, type A2aRuntimeOptions } from './runtime.js';
