// The bindings of the manual, in Vue and Svelte. Each form starts at `large` and on, and its button goes back to that.
import { mount } from 'svelte';
import { createApp, reactive } from 'vue/dist/vue.esm-bundler.js';
import Settings from './Settings.svelte';

export function vue(target) {
  const state = reactive({ model: 'large', search: true });
  const app = createApp({
    setup: () => ({ state }),
    template: `
      <ghost-select label="Model" v-model="state.model">
        <option value="small">Small</option>
        <option value="large">Large</option>
      </ghost-select>
      <ghost-switch type="checkbox" v-model="state.search">Search</ghost-switch>
      <button @click="Object.assign(state, { model: 'large', search: true })">Reset</button>
      <output>{{ state.model }} {{ state.search }}</output>
    `,
  });
  app.config.compilerOptions.isCustomElement = (tag) => tag.startsWith('ghost-');
  app.mount(target);
}

export const svelte = (target) => mount(Settings, { target });
