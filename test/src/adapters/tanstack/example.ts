import { tanStackAdapter } from '@ghost-ui/core/adapters/tanstack/adapter';
import { useChatAdapter } from '@ghost-ui/core/chat-runtime-react';
import { useChat, type UseChatOptions } from '@tanstack/ai-react';

export function useAssistant(options: UseChatOptions & { threadId: string }, revision = 0) {
  const chat = useChat(options);
  return useChatAdapter(tanStackAdapter, chat, { identity: { threadId: options.threadId, revision } });
}
