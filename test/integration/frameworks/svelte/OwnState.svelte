<script lang="ts">
  import '@ghost-ui/core';
  import type { ChatMessage, ChatStatus, ComposerSubmission } from '@ghost-ui/core/chat-model';
  import { useChatSnapshot, useChatStore } from '@ghost-ui/core/svelte';
  import { answer } from './answer';

  const messages = $state<ChatMessage[]>([]);
  let status = $state<ChatStatus>('ready');

  async function send({ text }: ComposerSubmission) {
    const reply = $state({ type: 'text' as const, text: '' });
    messages.push({ id: `q${messages.length}`, actor: 'user', parts: [{ type: 'text', text }] });
    messages.push({ id: `a${messages.length}`, actor: 'assistant', parts: [reply] });
    status = 'streaming';
    for await (const word of answer(text)) reply.text += word;
    status = 'ready';
  }

  const store = useChatStore(() => ({
    identity: { threadId: 'echo', revision: 0 },
    messages,
    controller: { status, send },
  }));
  const snapshot = useChatSnapshot(store);
</script>

<p>{snapshot.current.messages.length} messages</p>
<ghost-chat {store} style="height: 30rem"></ghost-chat>
