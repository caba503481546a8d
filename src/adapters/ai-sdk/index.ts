export { aiSdkAdapter } from './adapter.js';
export {
  createAiSdkRuntime,
  type AiSdkChatRuntimeOptions,
  type AiSdkRuntime,
  type AiSdkRuntimeOptions,
} from './runtime.js';
export type { AiSdkAdapterOptions, AiSdkBinding, AiSdkMessage, AiSdkOptions } from './types.js';
