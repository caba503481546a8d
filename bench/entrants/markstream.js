// markstream-vue in chat mode, pacing and fade off, code as <pre>. History is never re-rendered.
import MarkdownRender from 'markstream-vue';
import 'markstream-vue/index.css';
import { createApp, h, reactive } from 'vue';
import { scroller } from '../lib/scroller.js';

const options = { mode: 'chat', smoothStreaming: false, fade: false, typewriter: false, renderCodeBlocksAsPre: true };
const row = (role, content, final) =>
  role === 'user' ? h('div', { class: 'user' }, content) : h(MarkdownRender, { ...options, content, final });
const live = reactive({ prompt: '', text: '', final: false });
const Live = { render: () => live.prompt && [row('user', live.prompt), row('assistant', live.text, live.final)] };

export const mount = (container, history) =>
  createApp({ render: () => [...history.map(({ role, text }) => row(role, text, true)), h(Live)] }).mount(
    scroller(container),
  );
export const begin = (prompt) => (live.prompt = prompt);
export const push = (_, text) => (live.text = text);
export const end = () => (live.final = true);
