export { projectEve, type EveState } from './projection.js';
export { createEveRuntime } from './runtime.js';
export type { EveRuntime, EveRuntimeOptions } from './types.js';
