<!-- One state of the gallery. A frame keeps the site's styles and shortcuts away from it, and loads Ghost only when it nears the screen. -->
<script setup>
import { useData, withBase } from 'vitepress';
import { onUnmounted, shallowRef, watchEffect } from 'vue';

const { tag, state } = defineProps({ tag: String, state: String });
const { isDark } = useData();
const page = import.meta.env.DEV ? '/example.html' : withBase('/live/example.html');

const framedRoot = shallowRef();
const height = shallowRef(240);
let observer;

function follow({ target: { contentWindow } }) {
  framedRoot.value = contentWindow.document.documentElement;
  observer?.disconnect();
  observer = new contentWindow.ResizeObserver(() => (height.value = framedRoot.value.offsetHeight));
  observer.observe(framedRoot.value);
}

watchEffect(() => framedRoot.value?.style.setProperty('color-scheme', isDark.value ? 'dark' : 'light'));
onUnmounted(() => observer?.disconnect());
</script>

<template>
  <figure>
    <figcaption>Live example: {{ state }}</figcaption>
    <ClientOnly>
      <iframe
        :title="`Live example: ${state}`"
        :src="`${page}?tag=${tag}&state=${encodeURIComponent(state)}`"
        :height
        loading="lazy"
        @load="follow"
      />
    </ClientOnly>
  </figure>
</template>

<style scoped>
figure {
  margin: 20px 0;
  overflow: hidden;
  border: 1px solid var(--vp-c-divider);
  border-radius: 8px;
}
figcaption {
  padding: 6px 16px;
  background: var(--vp-c-bg-soft);
  color: var(--vp-c-text-2);
  font-size: 13px;
}
iframe {
  display: block;
  width: 100%;
  border: 0;
}
</style>
