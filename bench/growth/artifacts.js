// An artifact that streams into an open panel.
import '@ghost-ui/core/elements/panel';
import { frame, playing, reply, showChat } from '../lib/live-chat.js';

const TOKEN_LENGTH = 12;

const prose = (index) =>
  `Paragraph ${index} has a few **words** about beans and peas, which grow well in a sunny bed.\n\n`;
const code = (index) => `<li class="row">Item ${index} of the list, with some words after it</li>\n`;
const inFence = (content) => ({ type: 'text', text: `Here it is.\n\n\`\`\`html\n${content}` });
const inCall = (title) => (content) => ({
  type: 'tool',
  toolCallId: 'call',
  toolName: 'write',
  state: 'input-streaming',
  input: { title, content },
});

const artifact = (piece, partOf) => async (size) => {
  const text = Array.from({ length: size / 20 }, (_, index) => piece(index)).join('');
  const messagesAt = (tokens) => [reply([partOf(text.slice(0, size + tokens * TOKEN_LENGTH))])];
  const { publish } = showChat(messagesAt(-1), { artifacts: 'tool:write code:html' });
  const panel = document.body.appendChild(document.createElement('ghost-panel'));
  while (!panel.show()) await frame();
  return playing((count) => publish(messagesAt(count)), 90);
};

export const artifacts = {
  'characters of Markdown in the panel, from a call': [20_000, artifact(prose, inCall('notes.md'))],
  'characters of HTML in the panel, from a call': [20_000, artifact(code, inCall('index.html'))],
  'characters of HTML in the panel, from a fence': [20_000, artifact(code, inFence)],
};
