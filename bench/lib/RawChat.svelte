<script module>
  let current = $state.raw();
  export const update = (change) => (current = change(current));
</script>

<script>
  import { useChatStore } from '@ghost-ui/core/svelte';
  import { CHAT } from './ghost-state.js';

  const store = useChatStore(() => current);
</script>

<ghost-chat {...CHAT} {store}></ghost-chat>
