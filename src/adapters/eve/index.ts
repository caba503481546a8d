export { projectEve, type EveState } from './projection.js';
export { createEveRuntime, type EveRuntime, type EveRuntimeOptions } from './runtime.js';
