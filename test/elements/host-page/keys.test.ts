import { expect, fixture, html } from '@open-wc/testing';
import { mountChat } from '../support/chat.js';
import { all, buttonIn, click, focused, key, one, type, until } from '../support/dom.js';
import { message, pending } from '../support/host.js';

const TYPES = ['keydown', 'keypress', 'keyup'];
const question = { type: 'input-request', requestId: 'q', revision: 0, prompt: 'Where?', state: 'pending' };

describe("the page's shortcuts", () => {
  let heard: string[];
  /** A page's usual rule: a key is a shortcut unless its target is a text field. */
  const listen = (event) => event.target.matches('input, textarea') || heard.push(`${event.type} ${event.key}`);

  beforeEach(() => {
    heard = [];
    for (const name of TYPES) document.addEventListener(name, listen);
  });
  afterEach(() => TYPES.forEach((name) => document.removeEventListener(name, listen)));

  async function expectTypingKept(field) {
    field.focus();
    field.select();
    await type('open src/app');
    await key('Backspace');
    await key('ArrowLeft');
    expect([field.value, heard]).to.deep.equal(['open src/ap', []]);
  }

  it('get no key from the composer, the editor, a reason or a form', async () => {
    const { chat } = await mountChat({
      messages: [message('u', 'user', 'Hi'), message('a', 'assistant', [pending('pay'), question])],
    });
    for (const name of ['Add a reason', 'Edit']) (await until(() => buttonIn(chat, name))).click();
    await until(() => one(chat, '[part=editor]'));
    const fields = all(chat, 'textarea, input:not([type=file])');
    expect(fields).to.have.length(4);
    for (const field of fields) await expectTypingKept(field);
  });

  it("get no key from the thread list's search", async () => {
    const threads = Array.from({ length: 30 }, (_, index) => ({ id: `t${index}`, title: `Chat ${index}` }));
    const list = await fixture(html`<ghost-thread-list style="height: 300px" .threads=${threads}></ghost-thread-list>`);
    await expectTypingKept(await until(() => one(list, 'input')));
  });

  it('still get Escape, Tab, their own combinations, and keys outside a field', async () => {
    const { chat } = await mountChat({ messages: [message('a', 'assistant', 'Hi')] });
    await click(one(chat, 'textarea'));
    for (const name of ['Control+a', 'Control+.', 'Escape', 'Tab']) await key(name);
    expect(focused().localName).not.to.equal('textarea');
    await type('j');
    const pressed = heard.filter((line) => /^keydown (?!Control|Shift)/.test(line)).map((line) => line.slice(8));
    expect(pressed).to.deep.equal(['.', 'Escape', 'Tab', 'j']);
  });

  it('leave typing to a listener on the chat itself, and to a field that the page slotted in', async () => {
    const { chat } = await mountChat();
    const own = Object.assign(document.createElement('input'), { slot: 'footer' });
    chat.append(own);
    const keys = [];
    chat.addEventListener('keydown', ({ key }) => keys.push(`chat ${key}`));
    chat.parentElement.addEventListener('keydown', ({ key }) => keys.push(`page ${key}`));
    chat.focus();
    await type('a');
    own.focus();
    await type('b');
    expect(keys).to.deep.equal(['chat a', 'chat b', 'page b']);
  });
});
