export { projectAgUi } from './projection.js';
export {
  createAgUiRuntime,
  type AgUiDecision,
  type AgUiOptions,
  type AgUiRuntime,
  type AgUiRuntimeOptions,
  type SavedAgUiThread,
} from './runtime.js';
