<script>
  import { useAiSdkStore } from '@ghost-ui/core/svelte';
  import { CHAT } from './ghost-state.js';

  const { chat } = $props();
  const store = useAiSdkStore(() => chat);
</script>

<ghost-chat {...CHAT} {store}></ghost-chat>
