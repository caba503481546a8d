import { expect, fixture, html } from '@open-wc/testing';
import { createLocalRuntime, readText } from '../../../../src/adapters/local/index.js';
import '../../support/chat.js';
import { all, buttonIn, frames, key, one, press, textIn, type, until } from '../../support/dom.js';
import { aidsLoaded, attached, file, pick } from './support.js';

/** A runtime whose requests wait at the test server until `answer` is called. */
function createRuntime(options = {}) {
  const requests = [];
  const runtime = createLocalRuntime({
    inlineFiles: true,
    ...options,
    async *run({ fetch, messages, signal }) {
      const id = Math.random();
      requests.push({ id, signal, parts: messages.at(-1).parts });
      yield* readText(await fetch(`/backend/chat?id=${id}`, { method: 'POST' }));
    },
  });
  const answer = (status) => fetch(`/backend/answer?id=${requests.at(-1).id}&status=${status}`, { method: 'POST' });
  return { runtime, requests, answer };
}

async function mount(options = {}) {
  const backend = createRuntime(options);
  const chat: any = await fixture(html`<ghost-chat style="height: 440px" .store=${backend.runtime}></ghost-chat>`);
  chat.focus();
  return { ...backend, chat, input: one(chat, 'textarea') };
}

async function sendWithFile({ chat, requests }) {
  await type('Sum this up');
  await pick(chat.composer, file('minutes.txt'));
  await key('Enter');
  await until(() => requests.length);
}

describe('the composer over the conversation engine', () => {
  for (const status of [400, 413, 415, 422]) {
    it(`clears at once, and takes back a message that gets ${status} ahead of newer typing`, async () => {
      const mounted = await mount();
      const { chat, input, runtime, requests, answer } = mounted;
      await sendWithFile(mounted);
      expect([input.value, await attached(chat)]).to.deep.equal(['', []]);
      await type('Briefly');
      await answer(status);
      await until(() => input.value === 'Sum this up\n\nBriefly');
      await type('!');
      expect(input.value).to.equal('Sum this up\n\nBriefly!');
      expect([await attached(chat), runtime.getMessages()]).to.deep.equal([['minutes.txt'], []]);
      expect(one(chat.composer, '[role="alert"]')).to.exist;

      await key('Enter');
      await until(() => requests.length === 2);
      await answer(200);
      await until(() => textIn(chat).includes('Here you are.'));
      expect(requests[1].parts.map(({ name, text }) => name ?? text)).to.deep.equal([
        'minutes.txt',
        'Sum this up\n\nBriefly!',
      ]);
    });
  }

  it('takes a message back while the browser is offline', async () => {
    const { fetch } = window;
    Object.defineProperty(navigator, 'onLine', { value: false, configurable: true });
    window.fetch = () => Promise.reject(new TypeError('Failed to fetch'));
    try {
      const mounted = await mount();
      await sendWithFile(mounted);
      await until(() => mounted.input.value === 'Sum this up');
      expect([await attached(mounted.chat), mounted.runtime.getMessages()]).to.deep.equal([['minutes.txt'], []]);
    } finally {
      window.fetch = fetch;
      delete (navigator as any).onLine;
    }
  });

  it("keeps the reader's caret where it was in the newer typing", async () => {
    const mounted = await mount();
    await aidsLoaded(mounted.chat);
    await sendWithFile(mounted);
    await type('ac');
    await key('ArrowLeft');
    await mounted.answer(400);
    await until(() => mounted.input.value.includes('Sum'));
    await type('b');
    expect(mounted.input.value).to.equal('Sum this up\n\nabc');
  });

  it('leaves a message that gets 500 in the thread', async () => {
    const mounted = await mount();
    await sendWithFile(mounted);
    await mounted.answer(500);
    await until(() => mounted.runtime.getSnapshot().controller.status === 'error');
    expect([mounted.input.value, await attached(mounted.chat)]).to.deep.equal(['', []]);
    expect(textIn(mounted.chat)).to.include('Sum this up');
  });

  it('stops a send that the server has not answered, and keeps newer typing', async () => {
    const mounted = await mount();
    const { chat, input, requests, answer } = mounted;
    await sendWithFile(mounted);
    await type('Never mind');
    await press(chat, 'Stop');
    await until(() => buttonIn(chat, 'Send'));
    expect([requests[0].signal.aborted, input.value]).to.deep.equal([true, 'Never mind']);
    await answer(200);
    await press(chat, 'Send');
    await until(() => requests.length === 2);
    await answer(200);
  });

  it('gives a refused message to the thread that it was sent from', async () => {
    const mounted = await mount();
    const { chat, input, runtime, answer } = mounted;
    await sendWithFile(mounted);
    chat.store = createRuntime().runtime;
    await frames();
    await type('Elsewhere');
    await answer(413);
    await until(() => !runtime.getMessages().length);
    expect([await attached(chat), input.value, all(chat, '[role="alert"]')]).to.deep.equal([[], 'Elsewhere', []]);
    chat.store = runtime;
    expect([await attached(chat), input.value]).to.deep.equal([['minutes.txt'], 'Sum this up']);
  });

  it('takes files for a backend that takes only uploads, once there is an upload function', async () => {
    const mounted = await mount({ inlineFiles: false });
    const { chat, requests, answer } = mounted;
    expect(buttonIn(chat, 'Attach files')).to.be.undefined;
    chat.upload = async ({ name }) => (name === 'lost.txt' ? undefined : { url: '/files/1' });
    await until(() => buttonIn(chat, 'Attach files'));
    await pick(chat.composer, file('lost.txt'));
    await until(() => buttonIn(chat, 'Retry lost.txt'));
    await press(chat, 'Remove lost.txt');
    await sendWithFile(mounted);
    expect(requests[0].parts[0].url).to.equal(`${location.origin}/files/1`);
    await answer(200);
  });

  it('draws no control for what the application has hidden', async () => {
    const { chat, runtime, requests, answer } = await mount({ availability: { attachments: false, stop: false } });
    chat.upload = async () => ({ url: '/files/1' });
    await type('Hi');
    await key('Enter');
    await until(() => requests.length);
    await frames();
    const labels = () => all(chat.composer, 'button').map(({ ariaLabel }) => ariaLabel);
    expect(labels()).to.deep.equal(['Send']);
    await answer(200);
    await until(() => runtime.getSnapshot().controller.status === 'ready');
    chat.store = createRuntime({ availability: { send: false } }).runtime;
    await frames();
    expect(labels()).to.deep.equal(['Attach files']);
  });
});
