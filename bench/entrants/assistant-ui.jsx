// As its default template (memoized markdown components, `defer`, content-visibility), without action bars.
import {
  AssistantRuntimeProvider,
  ComposerPrimitive as Composer,
  MessagePrimitive as Message,
  ThreadPrimitive as Thread,
  useExternalStoreRuntime,
} from '@assistant-ui/react';
import { MarkdownTextPrimitive, unstable_memoizeMarkdownComponents as memoize } from '@assistant-ui/react-markdown';
import { memo, useState } from 'react';
import { createRoot } from 'react-dom/client';
import remarkGfm from 'remark-gfm';
import '../lib/base.css';

const tags = 'h1 h2 h3 p a blockquote ul ol li hr table tr th td strong pre code'.split(' ');
const components = memoize(Object.fromEntries(tags.map((Tag) => [Tag, (props) => <Tag {...props} />])));
const plugins = [remarkGfm];
const parts = {
  Text: memo(() => <MarkdownTextPrimitive remarkPlugins={plugins} components={components} smooth={false} defer />),
};
const lazy = { contentVisibility: 'auto', containIntrinsicSize: 'auto 200px' };
const User = () => (
  <Message.Root className="user" style={lazy}>
    <Message.Parts />
  </Message.Root>
);
const Assistant = () => (
  <Message.Root className="prose" style={lazy}>
    <Message.Parts components={parts} />
  </Message.Root>
);
const thread = (
  <Thread.Root style={{ height: '100%', display: 'flex', flexDirection: 'column' }}>
    <Thread.Viewport className="scroller" autoScroll>
      <Thread.Messages>{({ message }) => (message.role === 'user' ? <User /> : <Assistant />)}</Thread.Messages>
    </Thread.Viewport>
    <Composer.Root>
      <Composer.Input />
      <Composer.Send>Send</Composer.Send>
    </Composer.Root>
  </Thread.Root>
);
const convertMessage = ({ id, role, text }) => ({ id, role, content: [{ type: 'text', text }] });
const onNew = async () => {};

let update;
function App({ history }) {
  const [state, setState] = useState({ messages: history, isRunning: false });
  update = setState;
  return (
    <AssistantRuntimeProvider runtime={useExternalStoreRuntime({ ...state, convertMessage, onNew })}>
      {thread}
    </AssistantRuntimeProvider>
  );
}
const reply = (text) => ({ id: 'reply', role: 'assistant', text });

export const mount = (container, history) => createRoot(container).render(<App history={history} />);
export const begin = (text) =>
  update((s) => ({ isRunning: true, messages: [...s.messages, { id: 'prompt', role: 'user', text }, reply('')] }));
export const push = (_, text) => update((s) => ({ ...s, messages: s.messages.with(-1, reply(text)) }));
export const end = () => update((s) => ({ ...s, isRunning: false }));
