export { projectLocal } from './projection.js';
export { readText } from './read-text.js';
export { createLocalRuntime } from './runtime.js';
export type {
  LocalRun,
  LocalRunContext,
  LocalRuntime,
  LocalRuntimeOptions,
  LocalValue,
  SavedLocalThread,
} from './types.js';
