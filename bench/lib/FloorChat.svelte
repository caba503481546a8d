<script module>
  export const chat = $state({ messages: [] });
</script>

<script>
  import { readAll } from './deep-floor.js';
  import { CHAT } from './ghost-state.js';

  const { store } = $props();
  $effect(() => readAll(chat.messages));
</script>

<ghost-chat {...CHAT} {store}></ghost-chat>
