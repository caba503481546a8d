<script setup lang="ts">
import { useChatStore, useRenderer } from '@ghost-ui/core/vue';
import { h, reactive, ref } from 'vue';
import Counter from './Counter.vue';
import Sheet from './Sheet.vue';
import { counted, createAttachment, createMessages, expose, inputOf, labelOf } from './harness';

const messages = ref(createMessages());
const change = (mutate: (reply: unknown) => void) => mutate(messages.value.at(-1));
const store = ref(counted(useChatStore(() => inputOf(messages.value, change))));
const renderer = useRenderer();
const Finished = () => h('p', 'Finished');
const shown = ref(true);
const renders = ref(0);

expose({
  change,
  publish: () => (messages.value = [...messages.value]),
  rerender: () => renders.value++,
  show: (next) => (shown.value = next),
  sendFile: () => store.value.getSnapshot().controller.send(reactive({ text: '', attachments: [createAttachment()] })),
});
</script>

<template>
  <main :title="`${renders}`">
    <ghost-chat
      v-if="shown"
      :store="store"
      :suggestions="['Hello']"
      :renderers="{ 'data:counter': ({ part }) => renderer(labelOf(part) === 'done' ? Finished : Counter), 'code:csv': renderer(Sheet) }"
    />
  </main>
</template>
