'use client';

export { ChatRuntimeProvider, useChatRuntime, type ChatRuntimeProviderProps } from './react/provider.js';
export { useChatAdapter } from './react/use-chat-adapter.js';
export { useChatSnapshot, useChatSnapshot as useChatRuntimeStore } from './react/use-chat-snapshot.js';
