// markstream-vue's own virtualized thread: the only entrant that keeps off-screen messages out of the DOM.
import MarkdownRender, { MarkstreamVirtualTimeline } from 'markstream-vue';
import 'markstream-vue/index.css';
import { createApp, h, reactive, shallowReactive } from 'vue';
import '../lib/base.css';

const items = shallowReactive([]),
  reply = reactive({ id: 'reply', kind: 'assistant-markdown', content: '', final: false });
const item = ({ id, role, text }) =>
  role === 'user' ? { id, kind: 'user-message', text } : { id, kind: 'assistant-markdown', content: text, final: true };
const row = ({ item, measureRef, markdownProps }) =>
  h(
    'div',
    { ref: measureRef, style: 'display: flow-root; padding: 0 16px' },
    item.text
      ? h('div', { class: 'user' }, item.text)
      : h(MarkdownRender, { ...markdownProps, smoothStreaming: false }),
  );
const options = {
  threadKey: 'race',
  stickToBottom: 'auto',
  markdownMode: 'chat',
  renderCodeBlocksAsPre: true,
  style: 'height: 700px',
};

export function mount(container, history) {
  items.push(...history.map(item));
  createApp({ render: () => h(MarkstreamVirtualTimeline, { ...options, items }, { default: row }) }).mount(container);
}
export const begin = (text) => items.push(item({ id: 'prompt', role: 'user', text }), reply);
export const push = (_, text) => (reply.content = text);
export const end = () => (reply.final = true);
