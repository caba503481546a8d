export { aiSdkAdapter } from './adapter.js';
export { projectAiSdk } from './projection.js';
export {
  createAiSdkRuntime,
  type AiSdkChatRuntimeOptions,
  type AiSdkRuntime,
  type AiSdkRuntimeOptions,
} from './runtime.js';
export type { AiSdkAdapterOptions, AiSdkBinding, AiSdkMessage, AiSdkOptions, SavedAiSdkThread } from './types.js';
