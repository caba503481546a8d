export type { Branches } from './forks.js';
export { projectLangGraph, type LangGraphProjectionOptions, type LangGraphState } from './projection.js';
export { createLangGraphRuntime, type LangGraphRuntime, type LangGraphRuntimeOptions } from './runtime.js';
