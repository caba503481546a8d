import { createContext, createElement, useContext, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { createApp, h, inject, provide, ref } from 'vue';
import { wrap } from '../../../../src/react/wrap.js';
import { useRenderer } from '../../../../src/vue/renderer.js';

const artifacts = { 'data:sheet': ({ part }) => ({ kind: 'sheet', content: part.data }) };

export function mountReact(box, store) {
  const [Chat, Panel] = ['ghost-chat', 'ghost-panel'].map((tag: any) => wrap(tag, customElements.get(tag))) as any[];
  const Colour = createContext('');
  function Sheet({ artifact }) {
    const [count, setCount] = useState(0);
    const label = `${artifact.content} in ${useContext(Colour)} ${count}`;
    return createElement('button', { onClick: () => setCount(count + 1) }, label);
  }
  const chat = createElement(Chat, { store, artifacts, renderers: { 'artifact:sheet': Sheet } });
  const root = createRoot(box);
  root.render(createElement(Colour.Provider, { value: 'blue' }, chat, createElement(Panel)));
  return () => root.unmount();
}

export function mountVue(box, store) {
  const Sheet = {
    props: ['artifact'],
    setup(props) {
      const [count, colour] = [ref(0), inject<string>('colour')];
      return () =>
        h('button', { onClick: () => count.value++ }, `${props.artifact.content} in ${colour} ${count.value}`);
    },
  };
  const app = createApp({
    setup() {
      provide('colour', 'blue');
      const renderers = { 'artifact:sheet': useRenderer()(Sheet) };
      return () => [h('ghost-chat', { store, artifacts }), h('ghost-panel', { renderers })];
    },
  });
  app.mount(box);
  return () => app.unmount();
}
