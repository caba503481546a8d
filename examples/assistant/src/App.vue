<script setup lang="ts">
import { textOf, type ChatMessage } from '@ghost-ui/core/chat-model';
import '@ghost-ui/core/connect/ai-sdk';
import '@ghost-ui/core/elements/app';
import '@ghost-ui/core/elements/select';
import '@ghost-ui/core/elements/usage';
import { useRenderer } from '@ghost-ui/core/vue';
import WeatherCard from './WeatherCard.vue';

const renderer = useRenderer();
const tools = { get_time_zone: { execute: () => Intl.DateTimeFormat().resolvedOptions().timeZone } };
const titleFor = async ([first]: readonly ChatMessage[]) =>
  (await (await fetch('/api/title', { method: 'POST', body: textOf(first) })).json()).title;
</script>

<template>
  <ghost-ai-sdk src="/api/chat" storage="/api/threads" persist="me" resumable :options="{ tools }" :titleFor>
    <ghost-app
      route="?chat"
      feedback
      upload="/api/files"
      artifacts="tool:write_document"
      greeting="Where to next?"
      :suggestions="['Weather in Lisbon', 'Plan a weekend in Oslo', 'What time zone am I in?']"
      :renderers="{ 'tool:get_weather': ({ part }) => (part.state === 'output' ? renderer(WeatherCard) : undefined) }"
    >
      <h1 slot="sidebar-header" class="brand">Compass</h1>
      <ghost-usage slot="toolbar" />
      <ghost-select slot="tools" name="model" label="Model">
        <option value="fast">Fast</option>
        <option value="thorough">Thorough</option>
      </ghost-select>
    </ghost-app>
  </ghost-ai-sdk>
</template>
