// What the assistant-ui entrants share. It follows the default template: memoized markdown components, `defer` and content-visibility.
import { ComposerPrimitive as Composer, ThreadPrimitive as Thread } from '@assistant-ui/react';
import { MarkdownTextPrimitive, unstable_memoizeMarkdownComponents as memoize } from '@assistant-ui/react-markdown';
import { memo } from 'react';
import remarkGfm from 'remark-gfm';
import './base.css';

const tags = 'h1 h2 h3 p a blockquote ul ol li hr table tr th td strong pre code'.split(' ');
const components = memoize(Object.fromEntries(tags.map((Tag) => [Tag, (props) => <Tag {...props} />])));
const plugins = [remarkGfm];

export const Text = memo(() => (
  <MarkdownTextPrimitive remarkPlugins={plugins} components={components} smooth={false} defer />
));

/** The style of a message. */
export const lazy = { contentVisibility: 'auto', containIntrinsicSize: 'auto 200px' };

export const createThread = (User, Assistant, buttons) => (
  <Thread.Root style={{ height: '100%', display: 'flex', flexDirection: 'column' }}>
    <Thread.Viewport className="scroller" autoScroll>
      <Thread.Messages>{({ message }) => (message.role === 'user' ? <User /> : <Assistant />)}</Thread.Messages>
    </Thread.Viewport>
    <Composer.Root>
      <Composer.Input />
      <Composer.Send>Send</Composer.Send>
      {buttons}
    </Composer.Root>
  </Thread.Root>
);
