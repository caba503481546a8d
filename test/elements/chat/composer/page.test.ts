import { expect, fixture, html } from '@open-wc/testing';
import { all, buttonIn, frames, key, one, type, until } from '../../support/dom.js';
import { message, on } from '../../support/host.js';
import { aidsLoaded, attached, file } from './support.js';

const PAGE = new URL('page.html', import.meta.url).href;

async function openPage() {
  const frame: any = await fixture(html`<iframe style="width: 375px; height: 360px; border: 0" src=${PAGE}></iframe>`);
  await until(() => frame.contentWindow.addChat);
  return {
    frame,
    addChat: (state?, attributes?) => frame.contentWindow.addChat(state, attributes),
    /** Leaves the page as `leave` does, and waits for the next. */
    async go(leave = (view) => view.location.reload()) {
      const { addChat } = frame.contentWindow;
      await until(() => frame.contentDocument.readyState === 'complete');
      await frames();
      leave(frame.contentWindow);
      await until(() => (frame.contentWindow.addChat ?? addChat) !== addChat);
    },
  };
}

const textOf = ({ chat }) => one(chat, 'textarea').value;

async function write({ chat }, text) {
  await frames();
  chat.focus();
  await type(text);
}

async function switchTo(opened, threadId) {
  opened.host.switchTo(threadId);
  await frames();
  return textOf(opened);
}

describe('a draft through a reload', () => {
  beforeEach(() => sessionStorage.clear());

  it('comes back, also in a thread with a new ID, and is stored only between the two pages', async () => {
    const page = await openPage();
    await write(await page.addChat({ threadId: 'first-load' }), 'Half a thought');
    expect(sessionStorage.length).to.equal(0);
    await page.go();
    expect(textOf(await page.addChat({ threadId: 'second-load' }))).to.equal('Half a thought');
    expect(sessionStorage.length).to.equal(0);
  });

  it('keeps its mentions, and takes in the queued messages, which are not sent', async () => {
    const triggers = JSON.stringify([{ char: '@', items: [{ id: 'u1', label: 'Ada' }] }]);
    const page = await openPage();
    const before = await page.addChat({ status: 'streaming' }, { triggers });
    await aidsLoaded(before.chat);
    await write(before, 'Ask @a');
    await key('Enter');
    await key('Enter');
    await until(() => one(before.chat, '[part="queued"] [part="mention"]'));
    await type('Tell @a');
    await key('Enter');
    await page.go();
    const { chat, host } = await page.addChat();
    await until(() => all(chat, '[part="mention"]').length === 2);
    expect([textOf({ chat }), host.calls.length]).to.deep.equal(['Ask @Ada \n\nTell @Ada ', 0]);
    await chat.composer.send();
    expect([...host.calls[0].mentions].map(({ id, start }) => `${id} ${start}`)).to.deep.equal(['u1 4', 'u1 16']);
  });

  it('does not come back once it was sent', async () => {
    const page = await openPage();
    const before = await page.addChat();
    await write(before, 'Sent');
    await before.chat.composer.send();
    await page.go();
    expect(textOf(await page.addChat())).to.equal('');
  });

  it('stays with its thread when the page opens on another', async () => {
    const page = await openPage();
    const before = await page.addChat();
    await write(before, 'Beans');
    await switchTo(before, 'taxes');
    await write(before, 'Forms');
    await page.go();
    const after = await page.addChat();
    expect([textOf(after), await switchTo(after, 'taxes')]).to.deep.equal(['Beans', 'Forms']);
  });

  it('moves from a new thread to its own when that opens', async () => {
    const page = await openPage();
    await write(await page.addChat({ threadId: 'taxes' }), 'Forms');
    await page.go();
    const after = await page.addChat({ threadId: 'new' });
    expect([await switchTo(after, 'taxes'), await switchTo(after, 'new')]).to.deep.equal(['Forms', '']);
  });

  it('goes to its own composer, whichever comes first', async () => {
    const page = await openPage();
    await write(await page.addChat({}, { id: 'sales' }), 'Prices');
    await write(await page.addChat({}, { id: 'help' }), 'A fault');
    await page.go();
    expect(textOf(await page.addChat({}, { id: 'help' }))).to.equal('A fault');
    await page.go();
    expect(textOf(await page.addChat({}, { id: 'sales' }))).to.equal('Prices');
  });

  it('is not taken by another page or a fresh visit, which deletes it', async () => {
    const page = await openPage();
    await write(await page.addChat(), 'Private');
    await page.go((view) => view.location.assign(`${PAGE}?other`));
    expect(textOf(await page.addChat())).to.equal('');
    await page.go((view) => view.location.assign(PAGE));
    expect([textOf(await page.addChat()), sessionStorage.length]).to.deep.equal(['', 0]);
  });

  it('comes back with Back', async () => {
    const page = await openPage();
    await write(await page.addChat(), 'Half a thought');
    await page.go((view) => view.location.assign(`${PAGE}?other`));
    await page.go((view) => view.history.back());
    expect(textOf(await page.addChat())).to.equal('Half a thought');
  });

  it('is never stored with autocomplete="off"', async () => {
    const page = await openPage();
    await write(await page.addChat({}, { autocomplete: 'off' }), 'Private');
    await page.go();
    expect([sessionStorage.length, textOf(await page.addChat())]).to.deep.equal([0, '']);
  });
});

describe('the composer at 375 × 360, with files, notices and four lines', () => {
  const cases = { 'an empty thread': [], 'a conversation': [message('u', 'user', 'Hi')] };
  for (const [name, messages] of Object.entries(cases)) {
    it(`keeps Send and the text on screen in ${name}`, async () => {
      const page = await openPage();
      const attributes = { 'max-files': '4', suggestions: '["Plan my week", "Explain my tax return"]' };
      const { chat } = await page.addChat({ messages, capabilities: { attachments: on } }, attributes);
      chat.insertAdjacentHTML('beforeend', '<h1 slot="header" style="margin: 8px; font-size: 24px">Help</h1>');
      chat.composer.value = 'one\ntwo\nthree\nfour';
      chat.composer.addFiles(Array.from({ length: 9 }, (_, index) => file(`minutes of meeting ${index}.txt`)));
      expect(await attached(chat)).to.have.length(4);
      for (const element of [buttonIn(chat, 'Send'), one(chat, 'textarea'), ...all(chat.composer, '[part="notice"]')]) {
        const { top, bottom } = element.getBoundingClientRect();
        expect([top >= 0, bottom <= 360, bottom - top >= 32], element.localName).to.deep.equal([true, true, true]);
      }
    });
  }
});
