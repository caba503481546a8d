<script lang="ts">
  import '@ghost-ui/core/connect/ai-sdk';
  import '@ghost-ui/core/elements/app';
  import { useChatSnapshot, useRenderer } from '@ghost-ui/core/svelte';
  import { setContext } from 'svelte';
  import WeatherCard from '../WeatherCard.svelte';

  const renderer = useRenderer();
  let heard = $state('');
  let connection = $state<HTMLElementTagNameMap['ghost-ai-sdk']>();
  const threads = useChatSnapshot(() => connection!.threads);
  setContext('settings', { unit: '°C' });
</script>

<ghost-ai-sdk src="/api/chat" persist="user-42" bind:this={connection}>
  <ghost-app
    route="?chat"
    feedback
    suggestions={['Plan my weekend']}
    renderers={{ 'tool:weather': ({ part }) => (part.state === 'output' ? renderer(WeatherCard) : undefined) }}
    onghost-thread-pin={({ detail }) => (heard = `Pinned: ${detail.pinned}`)}
    onghost-feedback={({ detail }) => (heard = `Rated: ${detail.value}`)}
  >
    <output slot="toolbar">{heard}</output>
    <span slot="toolbar">Chats: {connection && threads.current.list.items.length}</span>
  </ghost-app>
</ghost-ai-sdk>
