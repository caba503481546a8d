<script module>
  export const chat = $state({ messages: [], status: 'ready' });
</script>

<script>
  import { useChatStore } from '@ghost-ui/core/svelte';
  import { CHAT, input } from './ghost-state.js';

  const store = useChatStore(() => input(chat.messages, chat.status));
</script>

<ghost-chat {...CHAT} {store}></ghost-chat>
