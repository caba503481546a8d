<script setup lang="ts">
import type { DataPart } from '@ghost-ui/core/chat-model';
import { onUnmounted, ref } from 'vue';
import { counts, labelOf } from './harness';

defineProps<{ part: DataPart }>();
const clicks = ref(0);
counts.components++;
onUnmounted(() => counts.components--);
</script>

<template>
  <button class="counter" @click="clicks++">Counter {{ labelOf(part) }}: {{ clicks }}</button>
</template>
