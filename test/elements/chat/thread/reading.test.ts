import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { html } from 'lit';
import { createScriptedStore } from '../../../../src/testing/scripted-store.js';
import { history, mountChat, mountOver, viewOf } from '../../support/chat.js';
import { all, buttonIn, click, frames, key, mouseDownAt, one, textIn, type, until } from '../../support/dom.js';
import { message, pending } from '../../support/host.js';

const fromEnd = (viewport) => viewport.scrollHeight - viewport.clientHeight - viewport.scrollTop;
const lines = (count) => Array.from({ length: count }, (_, index) => `Line ${index} of the reply.`).join('\n\n');
const lineOf = (chat, number) => all(chat, 'p').find(({ textContent }) => textContent.startsWith(`Line ${number} `));
const statusIn = (chat) => all(chat, '[part="status"]').map(textIn).join();
const announced = (chat) => [...one(chat.thread, '[aria-live]').children].map(({ textContent }) => textContent);

async function streamLines(host, from, to) {
  for (let count = from; count <= to; count++) {
    host.stream(lines(count));
    await frames(1);
  }
  await frames();
}

describe('the mouse in a reply that the view follows', () => {
  afterEach(() => sendMouse({ type: 'up' }));

  async function pressOnLine() {
    const mounted = await mountChat({ messages: history(1, 5) });
    await streamLines(mounted.host, 18, 20);
    const { x, y, height } = lineOf(mounted.chat, 16).getBoundingClientRect();
    const along = (right): [number, number] => [Math.round(x + right), Math.round(y + height / 2)];
    const moveBy = (right) => sendMouse({ type: 'move', position: along(right) });
    await mouseDownAt(along(1));
    return { ...mounted, moveBy, y };
  }

  it('holds the view during a drag, and leaves it with the selection afterwards', async () => {
    const { host, chat, moveBy, y } = await pressOnLine();
    await moveBy(30);
    await streamLines(host, 21, 35);
    await moveBy(300);
    await sendMouse({ type: 'up' });
    await streamLines(host, 36, 38);
    expect(lineOf(chat, 16).getBoundingClientRect().y).to.be.closeTo(y, 1);
    expect(buttonIn(chat, 'Jump to latest')).not.to.equal(undefined);
    await key('Control+c');
    chat.focus();
    await key('Control+v');
    expect((await until(() => chat.composer.value)).trim()).to.equal('Line 16 of the reply.');
  });

  it('follows again after a click that selects nothing', async () => {
    const { host, viewport } = await pressOnLine();
    await streamLines(host, 21, 25);
    expect(fromEnd(viewport)).to.be.above(100);
    await sendMouse({ type: 'up' });
    await streamLines(host, 26, 30);
    expect(fromEnd(viewport)).to.be.below(2);
  });
});

describe('Home and End', () => {
  for (const count of [30, 300]) {
    it(`reach the first and the last of ${count} messages, and End follows again`, async () => {
      const { host, chat, viewport } = await mountChat({ messages: history(1, count) });
      viewport.focus();
      await key('Home');
      await frames(12);
      expect([viewport.scrollTop, !!viewOf(chat, 'm1')]).to.deep.equal([0, true]);
      await key('End');
      await frames(12);
      expect(fromEnd(viewport)).to.be.below(2);
      await streamLines(host, 10, 14);
      expect(fromEnd(viewport)).to.be.below(2);
    });
  }

  it('are left to a field in the transcript', async () => {
    const messages = [...history(1, 30), message('form', 'assistant', [{ type: 'data', name: 'form', data: 1 }])];
    const { chat, viewport } = await mountChat({ messages }, { renderers: { data: () => html`<input />` } });
    const field = await until(() => chat.querySelector('input'));
    await click(field);
    await type('b');
    await key('Home');
    await type('a');
    expect([field.value, viewport.scrollTop > 500]).to.deep.equal(['ab', true]);
  });
});

describe('a stall', () => {
  const { setInterval, clearInterval } = window;
  const intervals = new Map();
  beforeEach(() =>
    Object.assign(window, {
      setInterval: (tick, period) => (intervals.set(tick, period), tick),
      clearInterval: (tick) => intervals.delete(tick),
    }),
  );
  afterEach(() => Object.assign(window, { setInterval, clearInterval }));

  async function pass(seconds) {
    await frames();
    for (const [tick, period] of intervals) for (let time = period; time <= seconds * 1000; time += period) tick();
    await frames();
  }

  it('shows and announces a sign, which goes with the next token', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 1) });
    for (const text of ['One', 'One two', 'One two three']) {
      host.stream(text);
      await pass(9);
    }
    expect(statusIn(chat)).to.equal('');
    await pass(30);
    expect([statusIn(chat), announced(chat).at(-1)]).to.deep.equal(Array(2).fill('Still waiting for the reply…'));
    host.stream('One two three four');
    await frames(4);
    expect(statusIn(chat)).to.equal('');
    await pass(30);
    host.finish();
    await frames(4);
    expect([statusIn(chat), intervals.size]).to.deep.equal(['', 0]);
  });

  it('is none while the reader has the next move', async () => {
    const { host, chat } = await mountChat({ messages: history(1, 1) });
    host.stream([pending('book')]);
    await pass(60);
    expect(statusIn(chat)).to.equal('');
  });
});

describe('other people, and the connection', () => {
  const maria = { name: 'Maria' };

  it('shows who is typing, and announces their message by name', async () => {
    const store = createScriptedStore({ messages: history(1, 2) });
    const chat = await mountOver(store);
    store.setTyping(maria);
    await until(() => statusIn(chat) === 'Maria is typing…');
    store.setTyping();
    store.append({ author: maria, text: 'I can help.' });
    await until(() => textIn(chat).includes('I can help.'));
    expect([statusIn(chat), announced(chat)]).to.deep.equal(['', ['Maria is typing…', 'Maria: I can help.']]);
  });

  it('names the author of a message that is far off screen', async () => {
    const { chat } = await mountChat({
      messages: [message('x', 'assistant', 'Hi', { author: maria }), ...history(1, 99)],
    });
    expect(one(chat, 'article.plain').ariaLabel).to.equal('Maria');
  });

  it('says that it is reconnecting for as long as the owner is', async () => {
    const error = { code: 'disconnected', message: 'Reset' };
    const { host, chat } = await mountChat({ messages: history(1, 2), status: 'error', error, reconnecting: true });
    expect([statusIn(chat), announced(chat)]).to.deep.equal(['Reconnecting…', ['Reconnecting…']]);
    host.set({ reconnecting: false });
    await until(() => !statusIn(chat));
  });
});
