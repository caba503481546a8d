<script setup lang="ts">
import '@ghost-ui/core/connect/ai-sdk';
import '@ghost-ui/core/elements/app';
import { useRenderer } from '@ghost-ui/core/vue';
import { provide, ref } from 'vue';
import WeatherCard from '../WeatherCard.vue';

const renderer = useRenderer();
const heard = ref('');
provide('unit', ref('°C'));
</script>

<template>
  <ghost-ai-sdk src="/api/chat" persist="user-42">
    <ghost-app
      route="?chat"
      feedback
      :suggestions="['Plan my weekend']"
      :renderers="{ 'tool:weather': ({ part }) => (part.state === 'output' ? renderer(WeatherCard) : undefined) }"
      @ghost-thread-pin="heard = `Pinned: ${$event.detail.pinned}`"
      @ghost-feedback="heard = `Rated: ${$event.detail.value}`"
    >
      <output slot="toolbar">{{ heard }}</output>
    </ghost-app>
  </ghost-ai-sdk>
</template>
