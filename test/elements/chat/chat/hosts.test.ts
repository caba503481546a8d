// What real hosts do to a thread while the reader is using it.
import { expect } from '@open-wc/testing';
import { html } from 'lit';
import { history, mountChat, viewOf } from '../../support/chat.js';
import {
  all,
  buttonIn,
  click,
  focused,
  frames,
  isOff,
  key,
  one,
  press,
  record,
  textIn,
  type,
  until,
} from '../../support/dom.js';
import { createHost, deferred, message, on, pending } from '../../support/host.js';

const topOf = (element) => element.getBoundingClientRect().top;
const fromEnd = (viewport) => viewport.scrollHeight - viewport.clientHeight - viewport.scrollTop;
const lines = (count) => Array.from({ length: count }, (_, index) => `Line ${index}.`).join('\n\n');
const rename = (host, from, to) =>
  host.set({ messages: host.messages.map((each) => (each.id === from ? { ...each, id: to } : each)) });

describe('a host that changes the ID of a message', () => {
  it('gets one decision for its approval', async () => {
    const { host, chat } = await mountChat({ messages: [message('tmp', 'assistant', [pending('book')])] });
    await press(chat, 'Approve');
    rename(host, 'tmp', 'real');
    await frames();
    const again = { messageId: 'real', toolCallId: 'call-book', approvalId: 'approval-book', approved: false };
    expect(
      await host.store
        .getSnapshot()
        .controller.respondToToolApproval(again)
        .catch(({ code }) => code),
    ).to.equal('duplicate');
    expect(host.calls).to.have.length(1);
  });

  it('has it drawn as a new message, which takes over nothing from one that only reads the same', async () => {
    const { host, chat } = await mountChat({
      messages: [message('u', 'user', 'Plums'), message('a', 'assistant', [pending('book')])],
    });
    await press(chat, 'Edit');
    await until(() => focused().ariaLabel === 'Edit message');
    rename(host, 'u', 'u2');
    rename(host, 'a', 'a2');
    await frames();
    await press(chat, 'Approve');
    expect([one(chat, '[part="editor"]'), host.calls.map(({ messageId }) => messageId)]).to.deep.equal([
      undefined,
      ['a2'],
    ]);
  });

  it('leaves what was typed in its editor on screen, and says that it was not saved', async () => {
    const { host, chat } = await mountChat({ messages: [message('u', 'user', 'Plums')] });
    await press(chat, 'Edit');
    await until(() => focused().ariaLabel === 'Edit message');
    await type(' and pears');
    rename(host, 'u', 'u2');
    await until(() => textIn(chat).includes('Your edit was not saved.'));
    expect(textIn(chat)).to.include('Plums and pears');

    rename(host, 'u2', 'u');
    expect((await until(() => one(chat, '[part="editor"]'))).querySelector('textarea').value).to.equal(
      'Plums and pears',
    );
    await frames();
    expect(textIn(chat)).not.to.include('not saved');
  });

  it('does not move a reader who is in the middle of it', async () => {
    const { host, chat, viewport } = await mountChat({
      messages: [...history(1, 5), message('tmp', 'assistant', lines(80))],
    });
    viewport.scrollTop -= 900;
    await frames(8);
    const line = () => all(chat, 'p').find((paragraph) => paragraph.textContent === 'Line 50.');
    const before = topOf(line());
    rename(host, 'tmp', 'real');
    await frames(8);
    expect(topOf(line())).to.be.closeTo(before, 2);
  });
});

describe('a host that changes the thread', () => {
  it('has a send from its script go to the store that it has just set', async () => {
    const { host, chat } = await mountChat();
    const other = createHost({ threadId: 'taxes' });
    const { composer } = chat;
    chat.store = other.store;
    composer.value = 'For taxes';
    await composer.send();
    expect([host.calls, other.calls.map(({ text }) => text)]).to.deep.equal([[], ['For taxes']]);
  });

  it('keeps what was typed while its first snapshot was bad', async () => {
    const { host, chat } = await mountChat({ threadId: undefined });
    chat.focus();
    await type('Early');
    host.set({ threadId: 'garden' });
    await frames();
    expect(chat.composer.value).to.equal('Early');
  });

  it('keeps the place of a thread that it leaves while the chat is hidden', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(1, 200) });
    chat.thread.scrollToMessage('m100');
    await frames(10);
    chat.hidden = true;
    await frames();
    host.switchTo('taxes');
    await frames();
    chat.hidden = false;
    host.switchTo('garden', history(1, 200));
    await frames(10);
    expect(topOf(viewOf(chat, 'm100'))).to.be.closeTo(topOf(viewport), 2);
  });

  it('shows no greeting while it loads the history', async () => {
    const { host, chat } = await mountChat({ loading: true });
    expect(textIn(chat)).not.to.include('How can I help?');
    host.set({ loading: undefined });
    await until(() => textIn(chat).includes('How can I help?'));
  });
});

describe('a command that fails after its message was drawn anew', () => {
  it('unlocks the approval, and is reported', async () => {
    const { host, chat } = await mountChat({ messages: [message('a', 'assistant', [pending('book')])] });
    const [errors, deciding] = [record(chat, 'ghost-error'), deferred()];
    host.handle = () => deciding.promise;
    await press(chat, 'Approve');
    for (const store of [createHost({ threadId: 'taxes' }).store, host.store]) {
      chat.store = store;
      await frames();
    }
    deciding.reject(new Error('No connection.'));
    await until(() => textIn(chat).includes('No connection.') && !isOff(buttonIn(chat, 'Approve')));
    expect(errors).to.have.length(1);
  });

  for (const rollsBack of [true, false]) {
    it(`gives back the text of an edit ${rollsBack ? 'in its editor' : 'whose message is gone'}`, async () => {
      const messages = [message('u', 'user', 'Plums')];
      const { host, chat } = await mountChat({ messages });
      const editing = deferred();
      host.handle = () => (host.set({ messages: [message('other', 'assistant', 'Hm')] }), editing.promise);
      await press(chat, 'Edit');
      await until(() => focused().ariaLabel === 'Edit message');
      await type('!');
      await key('Enter');
      await frames();
      if (rollsBack) host.set({ messages });
      await frames();
      editing.reject(new Error('No credit.'));
      await until(() => textIn(chat).includes('No credit.'));
      expect(rollsBack ? one(viewOf(chat, 'u'), 'textarea').value : textIn(chat.thread)).to.include('Plums!');
    });
  }
});

describe('a host that replaces messages', () => {
  it('has the reply to a retry followed, with focus still in the transcript', async () => {
    const { host, chat, viewport } = await mountChat({
      messages: history(1, 30),
      capabilities: { retry: { ...on, target: 'message' }, versions: on },
    });
    chat.thread.scrollToMessage('m16');
    await frames(8);
    host.handle = () => host.set({ messages: history(1, 15), status: 'submitted' });
    buttonIn(viewOf(chat, 'm16'), 'Retry').focus();
    await key('Enter');
    await frames();
    host.stream(lines(40));
    await frames(6);
    expect([fromEnd(viewport) < 2, focused() === viewport]).to.deep.equal([true, true]);
  });

  it('makes the reader wait again when the arguments of an approval change', async () => {
    const asking = (target) => [message('a', 'assistant', [pending('deploy', { target })])];
    const { host, chat } = await mountChat({ messages: asking('staging') });
    await until(() => !isOff(buttonIn(chat, 'Approve')));
    const changes = [];
    new MutationObserver(() => changes.push(isOff(buttonIn(chat, 'Approve')))).observe(buttonIn(chat, 'Approve'), {
      attributeFilter: ['aria-disabled'],
    });
    host.set({ messages: asking('staging') });
    await frames();
    expect(changes).to.deep.equal([]);
    host.set({ messages: asking('production') });
    await until(() => changes.length === 2);
    expect(changes).to.deep.equal([true, false]);
  });

  it('keeps custom views through deep copies and inline renderers', async () => {
    let mounts = 0;
    const renderers = () => ({ 'data:a': { key: 'a', mount: () => mounts++ }, 'data:c': () => html`<input />` });
    const node = { 'data:b': () => document.createElement('video') };
    const parts = ['a', 'b', 'c'].map((name) => ({ type: 'data', name, data: { deep: [1] } }));
    const { host, chat } = await mountChat(
      { messages: [message('m', 'assistant', parts)] },
      { renderers: { ...renderers(), ...node } },
    );
    const before = [...chat.querySelectorAll('video, input')];
    host.set({ messages: structuredClone(host.messages) });
    chat.renderers = { ...renderers(), ...node };
    await frames();
    expect([mounts, before.map(({ isConnected }) => isConnected)]).to.deep.equal([1, [true, true]]);
  });

  it('keeps boxes small when history goes in after a pinned message', async () => {
    const pinned = message('pinned', 'system', 'Be brief.');
    const { host, chat } = await mountChat({ messages: [pinned, ...history(601, 620)] });
    host.set({ messages: [pinned, ...history(1, 620)] });
    await frames();
    expect(textIn(all(chat, 'article')[0])).to.equal('Be brief.');
    expect(
      Math.max(...all(chat, '.row-group:not(.outer)').map(({ childElementCount }) => childElementCount)),
    ).to.be.at.most(8);
  });
});

describe('a page that', () => {
  it('scales the chat still has its place held', async () => {
    const { host, chat, viewport } = await mountChat({ messages: history(41, 120) });
    chat.style.scale = '0.8';
    chat.thread.scrollToMessage('m80');
    await frames(10);
    expect(topOf(viewOf(chat, 'm80'))).to.be.closeTo(topOf(viewport), 2);
    host.set({ messages: history(1, 122) });
    await frames(10);
    expect(topOf(viewOf(chat, 'm80'))).to.be.closeTo(topOf(viewport), 2);
  });

  it('vetoes a send does not have the reader moved', async () => {
    const { chat, viewport } = await mountChat({ messages: history(1, 20) });
    chat.addEventListener('ghost-send', (event) => event.preventDefault());
    viewport.scrollTop -= 300;
    await frames(8);
    chat.composer.value = 'No';
    await frames();
    await click(buttonIn(chat, 'Send'));
    await frames(6);
    expect(fromEnd(viewport)).to.be.above(250);
  });
});
