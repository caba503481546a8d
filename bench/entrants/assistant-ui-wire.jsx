// assistant-ui on its own AI SDK runtime, with what <ghost-chat> also has: a line for each call, Copy, Retry, Edit and Stop.
import { AssistantChatTransport, useChatRuntime } from '@assistant-ui/ai-sdk';
import {
  ActionBarPrimitive as Actions,
  AssistantRuntimeProvider,
  ComposerPrimitive as Composer,
  MessagePrimitive as Message,
} from '@assistant-ui/react';
import { memo, useState } from 'react';
import { createRoot } from 'react-dom/client';
import { toSdkMessages } from '../lib/ai-sdk-server.js';
import { createThread, lazy, Text } from '../lib/assistant-ui.jsx';

// As in the default template and in Ghost, the arguments and the result are drawn only once the line is opened.
const Call = memo(({ toolName, args, argsText, result, status }) => {
  const [open, setOpen] = useState(false);
  return (
    <div>
      <button type="button" aria-expanded={open} onClick={() => setOpen(!open)}>
        {status.type === 'running' ? <span className="spinner" /> : 'Ran'} {toolName}{' '}
        <code>{Object.values(args)[0]}</code>
      </button>
      {open && <pre>{`${argsText}\n${JSON.stringify(result, null, 2) ?? ''}`}</pre>}
    </div>
  );
});
const parts = { Text, tools: { Fallback: Call } };
const User = () => (
  <Message.Root className="user" style={lazy}>
    <Message.Parts />
    <Actions.Root hideWhenRunning autohide="not-last">
      <Actions.Edit>Edit</Actions.Edit>
    </Actions.Root>
  </Message.Root>
);
const Assistant = () => (
  <Message.Root className="prose" style={lazy}>
    <Message.Parts components={parts} />
    <Actions.Root hideWhenRunning autohide="not-last">
      <Actions.Copy>Copy</Actions.Copy>
      <Actions.Reload>Retry</Actions.Reload>
    </Actions.Root>
  </Message.Root>
);
const thread = createThread(User, Assistant, <Composer.Cancel>Stop</Composer.Cancel>);

const App = ({ options }) => (
  <AssistantRuntimeProvider runtime={useChatRuntime(options)}>{thread}</AssistantRuntimeProvider>
);

export function mount(container, history, { url, throttle }) {
  const options = { transport: new AssistantChatTransport({ api: url }), messages: toSdkMessages(history), throttle };
  createRoot(container).render(<App options={options} />);
}
