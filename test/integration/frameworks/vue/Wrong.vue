<script setup lang="ts">
import type { GhostEvent } from '@ghost-ui/core';
import { useTemplateRef } from 'vue';

const onSend = (event: GhostEvent<'ghost-send'>) => event.detail.text;
const chat = useTemplateRef('chat');
const toEnd = () => chat.value?.thread?.scrollToEnd();
</script>

<template>
  <ghost-chat ref="chat" class="wide" autoscroll="anchor" markdown-features="" @ghost-send="onSend" @click="toEnd" />
  <ghost-ai-sdk src="/api/chat" thread-id="a"><ghost-button slot="tools" disabled>Off</ghost-button></ghost-ai-sdk>
  <!-- wrong: not a store -->
  <ghost-chat :store="5" />
  <!-- wrong: not a mode -->
  <ghost-thread autoscroll="sideways" />
  <!-- wrong: the listener of another event -->
  <ghost-chat @ghost-approval="onSend" />
  <!-- wrong: not in the detail -->
  <ghost-composer @ghost-send="$event.detail.approved" />
  <!-- wrong: a connection tag -->
  <ghost-ag-ui :src="5" />
</template>
