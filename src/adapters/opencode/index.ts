export { projectOpenCode } from './projection.js';
export type { OpenCodeRecord } from './records.js';
export { createOpenCodeReducer, type OpenCodeHistory, type OpenCodeReducer } from './reducer.js';
export { createOpenCodeRuntime, type OpenCodeRuntime, type OpenCodeRuntimeOptions } from './runtime.js';
