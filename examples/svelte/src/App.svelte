<script lang="ts">
  import { Chat } from '@ai-sdk/svelte';
  import '@ghost-ui/core';
  import { useAiSdkStore, useRenderer } from '@ghost-ui/core/svelte';
  import { setContext } from 'svelte';
  import WeatherCard from './WeatherCard.svelte';

  const chats = [new Chat({ id: 'Lisbon' }), new Chat({ id: 'Oslo' })];
  let current = $state(chats[0]);
  const store = useAiSdkStore(() => current);
  const renderer = useRenderer();

  let shown = $state(true);
  const settings = $state({ unit: '°C' });
  setContext('settings', settings);
</script>

<main>
  <header>
    <nav>
      {#each chats as chat (chat.id)}
        <button aria-pressed={chat === current} onclick={() => (current = chat)}>{chat.id}</button>
      {/each}
    </nav>
    <button onclick={() => (settings.unit = settings.unit === '°C' ? '°F' : '°C')}>{settings.unit}</button>
    <button onclick={() => (shown = !shown)}>{shown ? 'Hide' : 'Show'} chat</button>
  </header>
  {#if shown}
    <ghost-chat
      {store}
      greeting="Where to?"
      suggestions={['Plan my weekend']}
      renderers={{ 'tool:weather': ({ part }) => (part.state === 'output' ? renderer(WeatherCard) : undefined) }}
    ></ghost-chat>
  {/if}
</main>
