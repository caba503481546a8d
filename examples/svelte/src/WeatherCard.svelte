<script lang="ts">
  import type { ToolPart } from '@ghost-ui/core/chat-model';
  import { getContext } from 'svelte';

  const { part }: { part: ToolPart } = $props();
  const { city, celsius, sky } = $derived(part.output as { city: string; celsius: number; sky: string });
  const settings = getContext<{ unit: string }>('settings');
  let pinned = $state(false);
</script>

<div class="weather">
  <strong>{settings.unit === '°C' ? celsius : celsius * 1.8 + 32}{settings.unit}</strong>
  <span>{sky} in {city}</span>
  <button aria-pressed={pinned} onclick={() => (pinned = !pinned)}>Pin</button>
</div>
