<script lang="ts">
  import '@ghost-ui/core/connect/ai-sdk';
  import '@ghost-ui/core/elements/app';
  import { useRenderer } from '@ghost-ui/core/svelte';
  import { setContext } from 'svelte';
  import WeatherCard from '../WeatherCard.svelte';

  const renderer = useRenderer();
  let heard = $state('');
  setContext('settings', { unit: '°C' });
</script>

<ghost-ai-sdk src="/api/chat" persist="user-42">
  <ghost-app
    route="?chat"
    feedback
    suggestions={['Plan my weekend']}
    renderers={{ 'tool:weather': ({ part }) => (part.state === 'output' ? renderer(WeatherCard) : undefined) }}
    onghost-thread-pin={({ detail }) => (heard = `Pinned: ${detail.pinned}`)}
    onghost-feedback={({ detail }) => (heard = `Rated: ${detail.value}`)}
  >
    <output slot="toolbar">{heard}</output>
  </ghost-app>
</ghost-ai-sdk>
