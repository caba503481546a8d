<script lang="ts">
  import type { DataPart } from '@ghost-ui/core/chat-model';
  import { onDestroy } from 'svelte';
  import { counts, labelOf } from './harness';

  const { part }: { part: DataPart } = $props();
  let clicks = $state(0);
  counts.components++;
  onDestroy(() => counts.components--);
</script>

<button class="counter" onclick={() => clicks++}>Counter {labelOf(part)}: {clicks}</button>
