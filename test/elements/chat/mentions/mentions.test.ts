import { expect } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { createLocalRuntime } from '../../../../src/adapters/local/index.js';
import { mountChat, mountOver } from '../../support/chat.js';
import { all, click, focused, frames, key, one, press, record, textIn, type, until } from '../../support/dom.js';
import { aidsLoaded, shows } from '../composer/support.js';
import { triggers as example } from './example.js';

const people = [
  { id: 'u1', label: 'Ada Lovelace', description: 'Mathematics' },
  { id: 'u2', label: 'Grace Hopper' },
  { id: 'u3', label: 'Émilie du Châtelet' },
  { id: 'src/auth.ts', label: 'src/auth.ts', type: 'file' },
];
const ada = (start) => ({ char: '@', id: 'u1', label: 'Ada Lovelace', text: '@Ada Lovelace', start });

async function ready(chat) {
  await aidsLoaded(chat);
  chat.focus();
  return one(chat.composer, 'textarea');
}

async function mount(triggers: any = [{ char: '@', items: people }, example[1]], state = {}) {
  const { chat, host } = await mountChat(state, { triggers });
  return { chat, host, input: await ready(chat) };
}

const options = (chat) => all(chat, '[role="option"] .label').map(textIn);
const menu = (chat) => one(chat, '[part="menu"]:popover-open');
const marks = (root) => all(root, '[part="mention"]').map(({ textContent }) => textContent);

async function mention(typed) {
  await type(typed);
  await key('Enter');
}

describe('the menu of a trigger', () => {
  it('filters, is driven from the text, and makes a mention that is sent as data', async () => {
    const { chat, host, input } = await mount();
    await type('Ask @');
    await shows(() => options(chat).length, 4);
    expect(menu(chat).getBoundingClientRect().height).to.be.above(100);
    await key('ArrowUp');
    const root = input.getRootNode();
    const active = () => textIn(root.getElementById(input.getAttribute('aria-activedescendant')));
    await shows(active, 'src/auth.ts');
    expect(root.getElementById(input.getAttribute('aria-controls')).role).to.equal('listbox');
    await expect(chat).to.be.accessible();
    await type('emi');
    await shows(() => options(chat), ['Émilie du Châtelet']);
    for (let count = 0; count < 3; count++) await key('Backspace');
    await mention('ada l');
    await shows(() => [input.value, marks(chat), !!menu(chat)], ['Ask @Ada Lovelace ', ['@Ada Lovelace'], false]);
    expect([focused(), host.calls, input.hasAttribute('aria-activedescendant')]).to.deep.equal([input, [], false]);
    await key('Enter');
    await shows(() => host.calls.map(({ mentions }) => mentions), [[ada(4)]]);
    await mention('plain');
    await shows(() => host.calls.map(({ mentions }) => mentions?.length ?? 0), [1, 0]);
  });

  it('takes a click and Tab, stays closed after Escape, and sends nothing while it is open', async () => {
    const { chat, host, input } = await mount();
    await type('@');
    await click(await until(() => all(chat, '[role="option"]')[1]));
    await type('@src/au');
    await key('Tab');
    await shows(() => marks(chat), ['@Grace Hopper', '@src/auth.ts']);
    await type('@a');
    await until(() => menu(chat));
    await key('Escape');
    await type('d');
    expect([!!menu(chat), focused()]).to.deep.equal([false, input]);
    await type(' @zz');
    await shows(() => textIn(menu(chat)), 'No matches');
    await key('Enter');
    await until(() => !menu(chat));
    expect(host.calls).to.deep.equal([]);
    await key('Enter');
    await shows(() => host.calls.map(({ text }) => text), ['@Grace Hopper @src/auth.ts @ad @zz']);
  });

  it('leaves the keys of an input method alone', async () => {
    const { chat, input } = await mount();
    await type('@');
    await until(() => menu(chat));
    const enter = new KeyboardEvent('keydown', { key: 'Enter', isComposing: true, cancelable: true });
    expect([input.dispatchEvent(enter), input.value]).to.deep.equal([true, '@']);
  });

  it('drops late results, and tells of a search that is slow, empty or has failed', async () => {
    const searches = [];
    const search = (query, { signal }) =>
      new Promise((resolve, reject) => searches.push({ query, signal, resolve, reject }));
    const { chat, host, input } = await mount([{ char: '@', search }]);
    const errors = record(chat, 'ghost-error');
    const asked = (text) => until(() => searches.find(({ query }) => query === text));
    await type('@');
    await shows(() => textIn(menu(chat)), 'Searching…');
    await mention('g');
    const [first, second] = [await asked(''), await asked('g')];
    second.resolve([people[1]]);
    await shows(() => options(chat), ['Grace Hopper']);
    first.resolve(people);
    await frames();
    expect([first.signal.aborted, options(chat), input.value]).to.deep.equal([true, ['Grace Hopper'], '@g']);
    await type('x');
    await shows(() => textIn(menu(chat)), 'Searching…');
    (await asked('gx')).reject(new Error('Down'));
    await shows(() => [textIn(menu(chat)), errors.length], ['The search failed. Type to try again.', 1]);
    await type('y');
    const last = await asked('gxy');
    host.set({ threadId: 'other' });
    await until(() => last.signal.aborted && !menu(chat));
    expect(host.calls).to.deep.equal([]);
  });

  it("runs the manual's search", async () => {
    const { fetch } = window;
    window.fetch = async (url) => Response.json([{ id: 'u1', label: String(url).replace(location.origin, '') }]);
    try {
      const { chat } = await mount(example);
      await type('@');
      await shows(() => options(chat), ['/people?q=']);
    } finally {
      window.fetch = fetch;
    }
  });

  it('fetches an address that is given as the search, and reports its failure', async () => {
    const { fetch } = window;
    window.fetch = async (url: URL) =>
      url.searchParams.get('q') === 'a&b'
        ? Response.json([{ id: 'f', label: url.pathname + url.search }])
        : new Response(null, { status: 503 });
    try {
      const { chat } = await mount([{ char: '@', search: '/files?in=src' }]);
      const errors = record(chat, 'ghost-error');
      await type('@');
      await shows(() => errors[0]?.error.message, 'The search at /files?in=src answered with HTTP 503.');
      await type('a&b');
      await shows(() => options(chat), ['/files?in=src&q=a%26b']);
    } finally {
      window.fetch = fetch;
    }
  });

  it('draws few rows of a long list, and reports triggers that it cannot use', async () => {
    const items = Array.from({ length: 10_000 }, (_, index) => ({ id: `${index}`, label: `Item ${index}` }));
    const { chat } = await mount([{ char: '#', items }]);
    await type('#');
    await shows(() => options(chat).length, 12);
    expect(textIn(menu(chat))).to.contain('9,950 more');
    await key('ArrowUp');
    await shows(() => [options(chat).length, textIn(one(chat, '[aria-selected="true"]'))], [50, 'Item 49']);
    await type('i');
    await shows(() => [options(chat).length, one(chat, '[role="listbox"]').scrollTop < 10], [12, true]);
    one(chat, '[role="listbox"]').scrollTop = 100;
    await shows(() => options(chat).length, 50);
    const errors = record(chat, 'ghost-error');
    chat.triggers = [{ items }];
    await shows(() => [errors.length, !!menu(chat)], [1, false]);
  });

  it('fires ghost-command, and writes its text unless that is vetoed', async () => {
    const { chat, host, input } = await mount();
    const commands = record(chat, 'ghost-command');
    await mention('/cl');
    await shows(() => [input.value, commands.map(({ id, threadId }) => id + threadId)], ['', ['cleargarden']]);
    await mention('/su');
    await shows(() => [input.value, marks(chat)], ['Sum up our conversation.', []]);
    chat.addEventListener('ghost-command', (event) => event.preventDefault());
    await mention(' /su');
    await type('!');
    expect([input.value, commands.length, host.calls]).to.deep.equal(['Sum up our conversation. /su!', 3, []]);
  });
});

describe('a mention', () => {
  it('is deleted as one piece, and follows undo and redo', async () => {
    const { chat, input } = await mount();
    await mention('Hi @ad');
    const state = () => [input.value, marks(chat)];
    const whole = ['Hi @Ada Lovelace ', ['@Ada Lovelace']];
    for (const [caret, name, left] of [
      [16, 'Backspace', 'Hi  '],
      [3, 'Delete', 'Hi  '],
      [17, 'Control+Backspace', 'Hi '],
    ] as const) {
      input.setSelectionRange(caret, caret);
      await key(name);
      await shows(state, [left, []]);
      document.execCommand('undo');
      await shows(state, whole);
    }
    document.execCommand('redo');
    await shows(state, ['Hi ', []]);
    document.execCommand('undo');
    input.setSelectionRange(0, 0);
    await type('Oh, ');
    await shows(() => chat.composer.draft.mentions, [ada(7)]);
    input.setSelectionRange(9, 9);
    await type('x');
    await shows(state, ['Oh, Hi @Axda Lovelace ', []]);
  });

  for (const inputType of ['insertCompositionText', 'deleteContentBackward']) {
    it(`is deleted as one piece by a touch keyboard's ${inputType}, which cannot be cancelled`, async () => {
      const { chat, input } = await mount();
      await mention('Hi @ad');
      await mention('@gr');
      input.setRangeText('', 15, 16, 'end');
      input.dispatchEvent(new InputEvent('input', { inputType, bubbles: true, composed: true }));
      await shows(() => [input.value, input.selectionEnd, marks(chat)], ['Hi  @Grace Hopper ', 3, ['@Grace Hopper']]);
    });
  }

  for (const [dir, words] of [
    ['ltr', 'Some words that wrap. '],
    ['rtl', 'كلمات كثيرة تلتف هنا '],
  ]) {
    it(`has its mark over its text through wrapping and scrolling, ${dir}`, async () => {
      const { chat, input } = await mount();
      Object.assign(chat, { dir }).style.width = '360px';
      chat.composer.insertText(words.repeat(40));
      await mention('@ad');
      await type('and more');
      const layer = await until(() => one(chat, '.marks'));
      const boxOf = (box) => [box.clientLeft, box.clientWidth, box.scrollHeight, Math.round(box.scrollTop)];
      await until(() => input.scrollTop > 0);
      await shows(() => boxOf(layer), boxOf(input));
      // The caret shows which of the text area's letters lie under the mark.
      const [{ left, right, top, height }] = one(chat, '[part="mention"]').getClientRects();
      const x = dir === 'ltr' ? left + 2 : (left + right) / 2;
      await sendMouse({ type: 'click', position: [Math.round(x), Math.round(top + height / 2)] });
      const { start } = chat.composer.draft.mentions[0];
      expect(input.selectionStart).to.be.within(start, start + (dir === 'ltr' ? 0 : 8));
    });
  }

  it("stays with its thread's draft, a script's change and a failed send", async () => {
    const { chat, host, input } = await mount();
    await mention('@ad');
    host.set({ threadId: 'other' });
    await shows(() => [input.value, marks(chat)], ['', []]);
    host.set({ threadId: 'garden' });
    await shows(() => marks(chat), ['@Ada Lovelace']);
    chat.composer.value = `To ${input.value}`;
    let fail;
    host.handle = () => new Promise((_, reject) => (fail = reject));
    await key('Enter');
    await shows(() => host.calls[0]?.mentions, [ada(3)]);
    await mention('@gr');
    fail(new Error('No'));
    await shows(() => marks(chat), ['@Ada Lovelace', '@Grace Hopper']);
  });

  it('shows in the sent message, and survives an edit, a retry and a reload', async () => {
    const sent = [];
    async function* run({ messages }) {
      sent.push(messages.at(-1).parts[0].mentions);
      yield `Reply ${sent.length}`;
    }
    const runtime = createLocalRuntime({ run });
    const chat = await mountOver(runtime, { triggers: [{ char: '@', items: people }] });
    await ready(chat);
    await mention('@ad');
    await key('Enter');
    await until(() => textIn(chat).includes('Reply 1'));
    await shows(() => marks(chat.thread), ['@Ada Lovelace']);
    await press(chat, 'Edit');
    const editor = await until(() => one(chat.thread, 'textarea:focus'));
    editor.setSelectionRange(0, 0);
    await type('Hi ');
    await shows(() => marks(editor.parentNode), ['@Ada Lovelace']);
    await key('Enter');
    await until(() => textIn(chat).includes('Reply 2'));
    await press(chat, 'Retry');
    await shows(() => sent, [[ada(0)], [ada(3)], [ada(3)]]);
    await until(() => textIn(chat).includes('Reply 3'));
    const reloaded = await mountOver(createLocalRuntime({ run, saved: JSON.parse(JSON.stringify(runtime.save())) }));
    await shows(() => marks(reloaded.thread), ['@Ada Lovelace']);
  });
});

describe('insertText', () => {
  it('writes over the selection, can be undone, and opens a menu as typing does', async () => {
    const { chat, input } = await mount();
    await type('one two');
    input.setSelectionRange(4, 7);
    input.blur();
    chat.composer.insertText('@');
    await until(() => menu(chat));
    expect([chat.composer.value, focused()]).to.deep.equal(['one @', input]);
    document.execCommand('undo');
    await shows(() => chat.composer.value, 'one two');
  });

  it('writes to a hidden composer, and never to the field that has focus', async () => {
    const [{ chat: hidden }, { input }] = [await mount(), await mount()];
    hidden.hidden = true;
    hidden.composer.insertText('Words');
    expect([hidden.composer.value, input.value]).to.deep.equal(['Words', '']);
  });
});
