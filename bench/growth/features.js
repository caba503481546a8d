// What stands around a reply, at two sizes. An update is a token, a change of the data or a key.
import '@ghost-ui/core/elements/thread-list';
import { found, frame, playing, reply, showChat } from '../lib/live-chat.js';

const times = (length, make) => Array.from({ length }, (_, index) => make(index));
const text = (text) => ({ type: 'text', text });
const words = (count) => text(`Beans ${'grow well '.repeat(count + 1)}`);
const call = (toolName, state, more) => ({ type: 'tool', toolCallId: toolName, toolName, state, input: {}, ...more });
const step = (index) => call('read_file', 'output', { toolCallId: `c${index}`, input: { path: `${index}.ts` } });
const finished = (parts, id) => ({ ...reply(parts, id), status: 'complete' });

function type(field, value) {
  field.value = value;
  field.dispatchEvent(new InputEvent('input', { bubbles: true, composed: true }));
}

/** Plays `messagesAt(0)`, `messagesAt(1)` and so on, after `setUp` has had the chat. */
async function changing(messagesAt, setUp) {
  const { chat, publish } = showChat(messagesAt(0));
  await setUp?.(chat);
  return playing((count) => publish(messagesAt(count + 1)));
}

const openFirstCall = async () => (await found('button', (await found('ghost-tool')).shadowRoot)).click();

function showList(size) {
  const threads = times(size, (index) => ({
    id: `t${index}`,
    title: `About ${index} beans`,
    updatedAt: Date.now() - index * 3_600_000,
  }));
  const list = Object.assign(document.createElement('ghost-thread-list'), { threads });
  list.style.cssText = 'height: 100vh; width: 300px';
  document.body.replaceChildren(list);
  return list;
}

function threadList(size) {
  const list = showList(size);
  return playing((count) => (list.threads = list.threads.with(0, { ...list.threads[0], title: `Title ${count}` })));
}

async function threadSearch(size) {
  showList(size);
  const field = await found('input[type=search]');
  return playing((count) => type(field, 'beans'.slice(0, 1 + (count % 5))));
}

/** Types into the composer, after `fill` has had the chat and its text box. */
const typing = (fill) => async (size) => {
  const { chat } = showChat([reply([words(1)])]);
  const field = await found('textarea');
  await fill(size, field, chat);
  return playing((count) => type(field, words(count).text));
};

async function queueMessages(size, field) {
  for (let index = 0; index < size; index++) {
    type(field, `Question ${index}`);
    await frame();
    field.dispatchEvent(
      new KeyboardEvent('keydown', { key: 'Enter', bubbles: true, composed: true, cancelable: true }),
    );
    while (field.value) await frame();
  }
}

async function attachFiles(size, field) {
  const clipboardData = new DataTransfer();
  for (let index = 0; index < size; index++)
    clipboardData.items.add(new File([`${index}`], `${index}.txt`, { type: 'text/plain' }));
  field.dispatchEvent(new ClipboardEvent('paste', { clipboardData, bubbles: true, composed: true, cancelable: true }));
  await found('[part~=attachment]');
}

function versions(size) {
  const earlier = times(size, (index) => ({
    ...finished([words(3)], `m${index}`),
    versions: { index: 1, count: size },
  }));
  return changing((count) => [...earlier, reply([words(count)])]);
}

function plan(size) {
  const item = (index, done) => ({
    content: `Task ${index}`,
    status: index < done ? 'completed' : index > done ? 'pending' : 'in_progress',
  });
  const todosAt = (count) => times(size, (index) => item(index, count % 10));
  return changing((count) => [reply([call('todowrite', 'output', { input: { todos: todosAt(count) } })])]);
}

function subagentToken(size) {
  const earlier = times(size, (index) => finished([step(index)], `m${index}`));
  return changing(
    (count) => [reply([call('task', 'running', { messages: [...earlier, reply([words(count)])] })])],
    openFirstCall,
  );
}

function subagentStep(size) {
  const steps = times(size + 100, step);
  return changing(
    (count) => [reply([call('task', 'running', { messages: [reply(steps.slice(0, size + count))] })])],
    openFirstCall,
  );
}

/** The text of an earlier message streams, as it does when a backend writes two at once. */
function earlierMessageOfRun(size) {
  const steps = times(size, (index) => finished([step(index)], `m${index}`));
  const last = reply([call('read_file', 'running', { toolCallId: 'last' })], 'last');
  return changing((count) => [...steps, reply([words(count)]), last]);
}

/** A reply with no call changes a part in each update. */
function messagesWithoutCalls(size) {
  const earlier = times(size, (index) => ({
    ...finished([words(3)], `m${index}`),
    actor: index % 2 ? 'user' : 'assistant',
  }));
  return changing((count) => [...earlier, reply([words(1), { type: 'data', name: 'progress', data: count }])]);
}

async function questionForm(size) {
  const options = times(size, (index) => ({ value: `Option ${index}` }));
  const fields = [
    ...times(size, (index) => ({ name: `f${index}`, type: 'text' })),
    { name: 'pick', type: 'choices', options },
  ];
  showChat([
    reply([{ type: 'input-request', requestId: 'r', revision: 0, state: 'pending', prompt: 'Tell me', fields }]),
  ]);
  const field = await found('input, textarea', (await found('ghost-input-request')).shadowRoot);
  field.focus();
  return playing((count) => type(field, 'a'.repeat(count)));
}

/** A call's input streams while the reader has it open. */
const longValue = (valueOf) => (size) =>
  changing((count) => [reply([call('save', 'input-streaming', { input: valueOf(size, count) })])], openFirstCall);
const LINES = 'const total = items.reduce(add, 0);\n'.repeat(30_000);
const RECORDS = times(20_000, (id) => ({ id, name: 'beans' }));

export const features = {
  'threads in the list': [200, threadList],
  'threads in a search': [200, threadSearch],
  'queued messages, while typing': [3, typing(queueMessages)],
  'attachments, while typing': [3, typing(attachFiles)],
  'messages with versions': [30, versions],
  'items of a plan': [10, plan],
  'messages of a sub-agent': [60, subagentToken],
  'steps of a sub-agent': [60, subagentStep],
  'messages of a run, with a token in an earlier one': [60, earlierMessageOfRun],
  'messages with no call, and a change of part': [1000, messagesWithoutCalls],
  'fields of a question': [5, questionForm],
  'characters of a long value': [1500, longValue((size, count) => ({ content: LINES.slice(0, size + 12 * count) }))],
  'characters of a value past the fold': [
    30_000,
    longValue((size, count) => ({ content: LINES.slice(0, size + 12 * count) })),
  ],
  'records of a value past the fold': [1000, longValue((size, count) => RECORDS.slice(0, size + count))],
};
