<script setup lang="ts">
import type { ToolPart } from '@ghost-ui/core/chat-model';
import { computed, inject, ref, type Ref } from 'vue';

const { part } = defineProps<{ part: ToolPart }>();
const weather = computed(() => part.output as { city: string; celsius: number; sky: string });
const unit = inject<Ref<string>>('unit');
const pinned = ref(false);
</script>

<template>
  <div class="weather">
    <strong>{{ unit === '°C' ? weather.celsius : weather.celsius * 1.8 + 32 }}{{ unit }}</strong>
    <span>{{ weather.sky }} in {{ weather.city }}</span>
    <button :aria-pressed="pinned" @click="pinned = !pinned">Pin</button>
  </div>
</template>
