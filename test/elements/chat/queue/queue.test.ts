import { expect } from '@open-wc/testing';
import { history, mountChat } from '../../support/chat.js';
import { all, buttonIn, focused, frames, key, one, press, record, textIn, type, until } from '../../support/dom.js';
import { createHost, deferred, message, on, pending, tool } from '../../support/host.js';
import { file, pick } from '../composer/support.js';

const question = message('q', 'user', 'Which seeds?');
const sent = (host) => host.calls.filter(({ name }) => name === 'send').map(({ text }) => text);
const queued = (chat) => all(chat, '[part="queued"] .queued-text').map(({ textContent }) => textContent);
const says = (chat, words) => until(() => one(chat, '[part="queue"]')?.textContent.includes(words), words);

/** Makes the host answer each message by starting a run. */
function runOnSend(host) {
  host.handle = (name, request) => {
    if (name === 'stop') return host.finish();
    const id = `m${host.messages.length}`;
    host.set({ messages: [...host.messages, message(id, 'user', request.text ?? '')] });
    host.stream('Working', `${id}-reply`);
  };
}

async function write(chat, ...texts) {
  for (const text of texts) {
    chat.focus();
    await type(text);
    await key('Enter');
    await until(() => queued(chat).includes(text));
  }
}

async function mountRunning(state = {}, properties = {}) {
  const mounted = await mountChat({ messages: [question], ...state }, properties);
  runOnSend(mounted.host);
  mounted.host.stream('Beans');
  await until(() => one(mounted.chat, '[part="stop"]'));
  return mounted;
}

describe('the queue', () => {
  it('sends one message after each run, with its files and the fields that it was written with', async () => {
    const { host, chat } = await mountRunning({ capabilities: { attachments: on } });
    chat.innerHTML = '<input slot="tools" name="model" value="small">';
    const events = record(chat, 'ghost-send');
    await pick(chat.composer, file('beds.txt'));
    await write(chat, 'One', 'Two');
    chat.firstChild.value = 'large';
    await says(chat, 'beds.txt');
    expect([chat.composer.value, host.calls, events]).to.deep.equal(['', [], []]);

    host.finish();
    await until(() => host.calls.length && queued(chat).join() === 'Two');
    const [{ text, attachments, fields }] = host.calls;
    expect([text, attachments[0].name, fields]).to.deep.equal(['One', 'beds.txt', { model: 'small' }]);
    host.finish();
    await until(() => host.calls.length === 2 && !one(chat, '[part="queue"]'));
    expect([sent(host), events.length]).to.deep.equal([['One', 'Two'], 2]);
  });

  it('queues by a button that leaves Stop in its place', async () => {
    const { chat } = await mountRunning();
    const place = () => one(chat, '[part="stop"]').getBoundingClientRect().left;
    const before = place();
    chat.focus();
    await type('One');
    await until(() => buttonIn(chat, 'Add to queue'));
    expect(place()).to.equal(before);
    await press(chat, 'Add to queue');
    await until(() => queued(chat).length && focused().localName === 'textarea');
  });

  it('ignores Enter with while-running="off"', async () => {
    const { chat } = await mountRunning({}, { whileRunning: 'off' });
    chat.focus();
    await type('One');
    await key('Enter');
    expect(chat.composer.value).to.equal('One');
  });

  const ended = (more) => (host) =>
    host.set({ status: 'ready', messages: [question, message('reply', 'assistant', 'Beans', more)] });
  const endings = {
    'was stopped': (_host, chat) => press(chat, 'Stop'),
    'went wrong': (host) => host.set({ status: 'error', error: { message: 'Down' } }),
    'length limit': ended({ ending: 'length' }),
    'did not finish': ended({ ending: 'filtered' }),
    'your response': ended({ parts: [pending('water')] }),
  };
  for (const [words, end] of Object.entries(endings)) {
    it(`waits for the reader, and says "${words}"`, async () => {
      const { host, chat } = await mountRunning();
      await write(chat, 'One', 'Two');
      await end(host, chat);
      await says(chat, words);
      await frames();
      expect(sent(host)).to.deep.equal([]);
      await press(chat, 'Send now');
      await says(chat, 'Sends when the reply ends');
      host.finish();
      await until(() => sent(host).join() === 'One,Two');
    });
  }

  it('waits when the message before it is turned down, although the thread then looks well', async () => {
    const earlier = history(1, 2);
    const { host, chat } = await mountChat({ messages: earlier });
    const answer = deferred();
    host.handle = () => (host.set({ status: 'submitted' }), answer.promise);
    void chat.composer.send('One');
    await write(chat, 'Two');
    host.set({ status: 'ready' });
    answer.reject(new Error('Too long'));
    await says(chat, 'went wrong');
    expect([sent(host), chat.composer.value]).to.deep.equal([['One'], 'One']);
  });

  it('keeps a message that is refused or vetoed in its place', async () => {
    const { host, chat } = await mountRunning();
    await write(chat, 'One', 'Two');
    host.handle = () => Promise.reject(new Error('No credit'));
    host.finish();
    await says(chat, 'did not go through');
    await until(() => textIn(chat.composer).includes('No credit'));
    expect(queued(chat)).to.deep.equal(['One', 'Two']);
    let isVetoed = false;
    chat.addEventListener('ghost-send', (event) => (event.preventDefault(), (isVetoed = true)));
    await press(chat, 'Send now');
    await until(() => isVetoed && queued(chat).join() === 'One,Two');
    expect(sent(host)).to.deep.equal(['One']);
  });

  it('holds a message while it is edited, and never sends one that was removed', async () => {
    const { host, chat } = await mountRunning();
    await write(chat, 'Wrong', 'One');
    await press(chat, 'Remove queued message');
    await until(() => queued(chat).join() === 'One');
    await press(chat, 'Edit queued message');
    await until(() => focused().value === 'One');
    host.finish();
    await says(chat, 'finish editing');
    await type(' more');
    expect(sent(host)).to.deep.equal([]);
    await key('Enter');
    await until(() => sent(host).join() === 'One more');
    expect(focused().getAttribute('aria-label')).to.equal('Message');
  });

  it('keeps a mention through the queue and an edit before it', async () => {
    const { host, chat } = await mountRunning({}, { triggers: [{ char: '@', items: [{ id: 'ada', label: 'Ada' }] }] });
    chat.focus();
    await type('@A');
    await until(() => one(chat, '[part~="option"]'));
    await key('Enter');
    await until(() => chat.composer.value.startsWith('@Ada'));
    await key('Enter');
    await until(() => queued(chat).length);
    await press(chat, 'Edit queued message');
    await until(() => focused().value?.startsWith('@Ada'));
    focused().setSelectionRange(0, 0);
    await type('Ask ');
    await key('Enter');
    host.finish();
    await until(() => host.calls.length);
    expect(host.calls[0].mentions.map(({ id, start }) => [id, start])).to.deep.equal([['ada', 4]]);
  });

  it("waits while a sub-agent's request is open", async () => {
    const { host, chat } = await mountRunning();
    await write(chat, 'One');
    host.stream([tool('delegate', 'running', { messages: [message('s', 'assistant', [pending('water')])] })]);
    await says(chat, 'Waiting for your response above.');
  });

  it('stops the run to send a message now', async () => {
    const { host, chat } = await mountRunning();
    await write(chat, 'One');
    await press(chat, 'Stop and send');
    await until(() => host.calls.map(({ name }) => name).join() === 'stop,send');
  });

  it('sends to its own thread in the background, and shows in no other', async () => {
    const { host, chat } = await mountRunning();
    await write(chat, 'One');
    const other = createHost({ threadId: 'kitchen' });
    chat.store = other.store;
    await until(() => !queued(chat).length);
    host.finish();
    await until(() => sent(host).length);
    expect([host.calls[0].threadId, other.calls]).to.deep.equal(['garden', []]);
  });

  it('waits for its thread to come back to a store that shows one at a time', async () => {
    const { host, chat } = await mountRunning();
    await write(chat, 'One');
    host.switchTo('kitchen', history(1, 2));
    await until(() => !queued(chat).length);
    await frames();
    host.switchTo('garden', history(1, 2));
    await until(() => host.calls.length);
    expect(host.calls.map(({ threadId }) => threadId)).to.deep.equal(['garden']);
  });

  it('leaves a reader who has scrolled up where they are', async () => {
    const { host, chat, viewport } = await mountRunning({ messages: history(1, 31) });
    await write(chat, 'One');
    chat.thread.scrollToMessage('m1');
    await until(() => viewport.scrollTop < 50);
    host.finish();
    await until(() => sent(host).length);
    await frames(4);
    expect(viewport.scrollTop).to.be.below(50);
  });
});
