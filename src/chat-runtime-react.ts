'use client';

export { ChatRuntimeProvider, useChatRuntime, type ChatRuntimeProviderProps } from './react/provider.js';
export { useChatAdapter } from './react/use-chat-adapter.js';
export { useChatRuntimeStore } from './react/use-store.js';
