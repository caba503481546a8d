export { projectAgUi } from './projection.js';
export { createAgUiRuntime } from './runtime.js';
export type { AgUiDecision, AgUiOptions, AgUiRuntime, AgUiRuntimeOptions, SavedAgUiThread } from './types.js';
