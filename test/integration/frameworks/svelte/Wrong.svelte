<script lang="ts">
  import type { GhostChat, GhostEvent } from '@ghost-ui/core';

  const onSend = (event: GhostEvent<'ghost-send'>) => event.detail.text;
  let chat = $state<GhostChat>();
</script>

<ghost-chat bind:this={chat} class="wide" autoscroll="anchor" markdown-features="" onghost-send={onSend}></ghost-chat>
<ghost-ai-sdk src="/api/chat" thread-id="a"><ghost-button slot="tools" disabled>Off</ghost-button></ghost-ai-sdk>
<!-- wrong: not a store -->
<ghost-chat store={5}></ghost-chat>
<!-- wrong: not a mode -->
<ghost-thread autoscroll="sideways"></ghost-thread>
<!-- wrong: the listener of another event -->
<ghost-chat onghost-approval={onSend}></ghost-chat>
<!-- wrong: not in the detail -->
<ghost-composer onghost-send={(event) => event.detail.approved}></ghost-composer>
<!-- wrong: a connection tag -->
<ghost-ag-ui src={5}></ghost-ag-ui>
