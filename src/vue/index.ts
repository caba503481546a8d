export type { AiSdkStoreOptions } from '../bindings/ai-sdk.js';
export { useRenderer } from './renderer.js';
export { useAiSdkStore, useChatSnapshot, useChatStore } from './store.js';
export type { GhostComponents } from './templates.js';
