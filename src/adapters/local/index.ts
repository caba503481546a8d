export { projectLocal } from './projection.js';
export { readText } from './read-text.js';
export { createLocalRuntime } from './runtime.js';
export type {
  LocalRun,
  LocalRunContext,
  LocalRuntime,
  LocalRuntimeOptions,
  LocalYield,
  SavedLocalThread,
} from './types.js';
