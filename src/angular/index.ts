export type { AiSdkStoreOptions } from '../bindings/ai-sdk.js';
export * from './directives.js';
export { injectRenderer } from './renderer.js';
export { injectAiSdkStore, injectChatSnapshot, injectChatStore } from './store.js';
