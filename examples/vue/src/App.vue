<script setup lang="ts">
import { useChat } from '@ai-sdk/vue';
import '@ghost-ui/core';
import { useAiSdkStore, useRenderer } from '@ghost-ui/core/vue';
import { provide, ref } from 'vue';
import WeatherCard from './WeatherCard.vue';

const chats = { Lisbon: useChat({ id: 'Lisbon' }), Oslo: useChat({ id: 'Oslo' }) };
const city = ref<keyof typeof chats>('Lisbon');
const store = useAiSdkStore(() => chats[city.value]);
const renderer = useRenderer();

const shown = ref(true);
const unit = ref('°C');
provide('unit', unit);
</script>

<template>
  <main>
    <header>
      <nav>
        <button v-for="(_, name) in chats" :key="name" :aria-pressed="name === city" @click="city = name">
          {{ name }}
        </button>
      </nav>
      <button @click="unit = unit === '°C' ? '°F' : '°C'">{{ unit }}</button>
      <button @click="shown = !shown">{{ shown ? 'Hide' : 'Show' }} chat</button>
    </header>
    <ghost-chat
      v-if="shown"
      greeting="Where to?"
      :store="store"
      :suggestions="['Plan my weekend']"
      :renderers="{ 'tool:weather': ({ part }) => (part.state === 'output' ? renderer(WeatherCard) : undefined) }"
    />
  </main>
</template>
