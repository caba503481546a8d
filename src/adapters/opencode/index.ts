export { projectOpenCode } from './projection.js';
export type { OpenCodeRecord } from './records.js';
export { createOpenCodeRuntime } from './runtime.js';
export type { OpenCodeRuntime, OpenCodeRuntimeOptions } from './types.js';
