import { expect, fixture, html } from '@open-wc/testing';
import { lazyControls } from '../../elements/chat/lazy-controls.js';
import { mountChat } from './support/chat.js';
import { frames, key, one, press, type, until } from './support/dom.js';
import { createHost, message, pending } from './support/host.js';
import { isRendered, startScreenReader } from './support/screen-reader.js';

const question = message('question', 'user', 'Which seeds?');
const REPLYING = 'polite: The assistant is replying.';

describe('a virtual screen reader', () => {
  let reader;
  afterEach(() => reader?.stop());

  async function listenToChat() {
    const mounted = await mountChat({ messages: [message('old', 'assistant', 'Old news'), question] });
    await until(() => lazyControls.value);
    await frames();
    reader = await startScreenReader();
    return mounted;
  }

  async function write(chat, text) {
    chat.focus();
    await type(text);
    await key('Enter');
  }

  it('says that a reply has started, and then the whole reply, but no token', async () => {
    const { host } = await listenToChat();
    host.stream('Sow');
    expect(await reader.hear('replying')).to.eql([REPLYING]);
    host.stream('Sow **beans**');
    await frames();
    host.stream('Sow **beans** in May.');
    host.finish();
    expect(await reader.hear('May')).to.eql(['polite: Assistant: Sow beans in May.']);
  });

  it('says that an approval waits, which tool it is for, and that the decision is on its way', async () => {
    const { host, chat } = await listenToChat();
    host.set({ messages: [...host.messages, message('reply', 'assistant', [pending('order')])] });
    expect(await reader.hear('Approval')).to.eql(['polite: Approval needed. Allow order to run?']);
    await press(chat, 'Approve');
    expect(await reader.hear('Sending')).to.eql(['polite: Sending…']);
  });

  it('interrupts for a send that failed', async () => {
    const { host, chat } = await listenToChat();
    host.handle = () => Promise.reject(Object.assign(new Error('For the developer'), { code: 'http-403' }));
    await write(chat, 'Hi');
    expect(await reader.hear('access')).to.eql(['assertive: You do not have access. Your message was not sent.']);
  });

  it('interrupts for a reply that failed', async () => {
    const { host } = await listenToChat();
    host.stream('Sow');
    await reader.hear('replying');
    const error = Object.assign(new Error('For the developer'), { code: 'http-500' });
    host.set({
      status: 'error',
      error,
      messages: host.messages.with(-1, { ...host.messages.at(-1), status: 'error' }),
    });
    expect(await reader.hear('problem')).to.eql(['assertive: Something went wrong The server had a problem.']);
  });

  it('says that a message is queued, even one that is there before the code of the queue', async () => {
    const { host, chat } = await listenToChat();
    host.stream('Sow');
    await reader.hear('replying');
    chat.composer.value = 'One';
    await chat.composer.send();
    expect(await reader.hear('queued')).to.eql(['polite: 1 queued Sends when the reply ends.']);
    await write(chat, 'Two');
    expect(await reader.hear('queued')).to.eql(['polite: 2 queued Sends when the reply ends.']);
  });

  it('says the unread count of a closed launcher, and not the messages', async () => {
    const host = createHost({ messages: [question] });
    const launcher = await fixture(html`<ghost-launcher .store=${host.store}></ghost-launcher>`);
    const arrive = (id) =>
      host.set({ messages: [...host.messages, message(id, 'assistant', 'On its way.', { external: true })] });
    await until(() => one(launcher, '[aria-live]'));
    reader = await startScreenReader();
    arrive('first');
    expect(await reader.hear('unread')).to.eql(['polite: 1 unread message']);

    await press(launcher, 'Chat');
    await until(() => one(launcher, 'ghost-message'));
    await key('Escape');
    await until(() => !isRendered(one(launcher, 'ghost-chat')));
    arrive('second');
    arrive('third');
    expect(await reader.hear('2 unread')).to.eql(['polite: 2 unread messages']);
  });
});
