<script setup lang="ts">
import '@ghost-ui/core';
import type { ChatMessage, ChatStatus, ComposerSubmission } from '@ghost-ui/core/chat-model';
import { useChatSnapshot, useChatStore } from '@ghost-ui/core/vue';
import { reactive, ref } from 'vue';
import { answer } from './answer';

const messages = ref<ChatMessage[]>([]);
const status = ref<ChatStatus>('ready');

async function send({ text }: ComposerSubmission) {
  const reply = reactive({ type: 'text' as const, text: '' });
  messages.value.push({ id: `q${messages.value.length}`, actor: 'user', parts: [{ type: 'text', text }] });
  messages.value.push({ id: `a${messages.value.length}`, actor: 'assistant', parts: [reply] });
  status.value = 'streaming';
  for await (const word of answer(text)) reply.text += word;
  status.value = 'ready';
}

const store = useChatStore(() => ({
  identity: { threadId: 'echo', revision: 0 },
  messages: messages.value,
  controller: { status: status.value, send },
}));
const snapshot = useChatSnapshot(store);
</script>

<template>
  <p>{{ snapshot.messages.length }} messages</p>
  <ghost-chat :store="store" style="height: 30rem" />
</template>
