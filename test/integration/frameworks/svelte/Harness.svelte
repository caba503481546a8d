<script lang="ts">
  import type { PartRenderers } from '@ghost-ui/core';
  import { useChatStore, useRenderer } from '@ghost-ui/core/svelte';
  import Counter from './Counter.svelte';
  import Finished from './Finished.svelte';
  import Sheet from './Sheet.svelte';
  import { counted, createAttachment, createMessages, expose, inputOf, labelOf } from './harness';

  let messages = $state(createMessages());
  const change = (mutate: (reply: unknown) => void) => mutate(messages.at(-1));
  const store = $state(counted(useChatStore(() => inputOf(messages, change))));
  const submission = $state({ text: '', attachments: [createAttachment()] });
  const renderer = useRenderer();
  let shown = $state(true);
  let renders = $state(0);

  // Svelte makes an inline object again only when something that it reads has changed.
  const renderers: PartRenderers = $derived({
    'data:counter': ({ part }) => renderer(labelOf(part) === 'done' ? Finished : Counter),
    'code:csv': renderer(Sheet),
    'data:renders': renders ? null : undefined,
  });

  expose({
    change,
    publish: () => (messages = [...messages]),
    rerender: () => renders++,
    show: (next) => (shown = next),
    sendFile: () => store.getSnapshot().controller.send(submission),
  });
</script>

<main>
  {#if shown}<ghost-chat {store} {renderers}></ghost-chat>{/if}
</main>
