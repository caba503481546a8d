export { projectLangGraph, type LangGraphProjectionOptions, type LangGraphState } from './projection.js';
export { createLangGraphRuntime } from './runtime.js';
export type { LangGraphRuntime, LangGraphRuntimeOptions } from './types.js';
