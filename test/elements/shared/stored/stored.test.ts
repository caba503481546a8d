import { expect } from '@open-wc/testing';
import { database, startingWith } from '../../../../elements/shared/stored/database.js';
import { clearViewState, forgetViewState, inTurn, watchDrafts } from '../../../../elements/shared/stored/records.js';
import '../../../../elements/controls/select/define.js';
import '../../../../elements/controls/switch/define.js';
import { createId } from '../../../../runtime/id.js';
import { mountChat } from '../../support/chat.js';
import { all, buttonIn, click, frames, key, one, press, record, textIn, type, until } from '../../support/dom.js';
import { message, on, pending } from '../../support/host.js';

describe('the stored state of a chat', () => {
  let persist;
  beforeEach(() => void (persist = createId()));

  const mount = (state = {}, properties = {}) => mountChat(state, { persist, ...properties });
  const stored = (store: any = 'records') =>
    inTurn(async () => (await database()).getAll(store, startingWith(persist)));
  const storedText = async () => JSON.stringify(await stored());
  const untilStored = (text) => until(async () => (await storedText()).includes(text), `${text} is stored`);
  const untilEmpty = () => until(async () => !(await stored()).length);
  const boxOf = (chat) => one(chat.composer, 'textarea');

  /** Waits for the reads that a chat has asked for, and for what it then draws. */
  async function settled() {
    await stored();
    await frames();
  }

  async function write(field, text) {
    await click(field);
    await type(text);
  }

  async function withDraft(text, state = {}, properties = {}) {
    const mounted = await mount(state, properties);
    await write(boxOf(mounted.chat), text);
    await untilStored(text);
    return mounted;
  }

  describe('a choice in the tools slot', () => {
    const MODELS = '<option value="fast">Fast</option><option value="deep">Deep</option>';
    const controls = (models = MODELS, tone = 'plain') => `
      <ghost-select slot="tools" name="model" label="Model">${models}</ghost-select>
      <ghost-switch slot="tools" name="search">Search</ghost-switch>
      <span slot="tools">
        <input type="radio" name="size" value="s" checked /><input type="radio" name="size" value="l" />
        <input type="checkbox" name="once" autocomplete="off" />
        <select name="tone"><option>${tone}</option><option>other</option></select>
      </span>`;
    const CHOSEN = { model: 'deep', search: true, size: 'l', once: false, tone: 'plain' };

    async function choose() {
      const { chat } = await mount({}, { innerHTML: controls() });
      await chat.composer.updateComplete;
      chat.querySelector('ghost-select').focus();
      await key('D');
      for (const control of chat.querySelectorAll('ghost-switch, [name=once], [value=l]')) await click(control);
      await untilStored('size');
      chat.remove();
    }

    it('comes back and is told to the page, while a control that was left alone follows its default', async () => {
      await choose();
      const changed = [];
      const onchange = ({ target }) => changed.push(target.name);
      const { chat } = await mount({}, { innerHTML: controls(MODELS, 'warm'), onchange });
      await until(() => changed.length === 3);
      expect(chat.composer.fields).to.deep.equal({ ...CHOSEN, tone: 'warm' });
    });

    it('waits for its control and its option', async () => {
      await choose();
      const { chat } = await mount();
      await settled();
      chat.innerHTML = controls('<option value="fast">Fast</option>');
      await until(() => chat.composer.fields.search);
      expect(chat.composer.fields.model).to.equal('fast');
      chat.querySelector('ghost-select').innerHTML = MODELS;
      await until(() => chat.composer.fields.model === 'deep');
    });
  });

  describe('a draft', () => {
    const takesFiles = { capabilities: { attachments: on } };

    it('comes back with its files, which are not uploaded again, and is gone once sent', async () => {
      let uploads = 0;
      const upload = async () => ({ url: `/files/${++uploads}` });
      const first = await withDraft('See this', takesFiles, { upload });
      first.chat.composer.addFiles([new File(['bytes'], 'notes.txt', { type: 'text/plain' })]);
      await untilStored('/files/1');
      first.chat.remove();

      const { chat, host } = await mount(takesFiles, { upload });
      await until(() => one(chat, '[part=attachment].ready'));
      await press(chat, 'Send');
      const [{ text, attachments }] = host.calls;
      expect([text, attachments[0].url, await attachments[0].file.text(), uploads]).to.deep.equal([
        'See this',
        '/files/1',
        'bytes',
        1,
      ]);
      await untilEmpty();
      expect(await stored('files')).to.be.empty;
    });

    it('comes back with its mentions', async () => {
      const triggers = [{ char: '@', items: [{ id: 'maps', label: 'Maps' }] }];
      const first = await withDraft('Ask @Ma', {}, { triggers });
      await until(() => one(first.chat, '[role=option]'));
      await key('Enter');
      await untilStored('maps');
      first.chat.remove();
      const { chat, host } = await mount({}, { triggers });
      await press(chat, 'Send');
      expect(host.calls[0].mentions[0]).to.include({ id: 'maps', start: 4 });
    });

    it('belongs to its thread and its key', async () => {
      const { chat, host } = await withDraft('Private');
      host.switchTo('other');
      await settled();
      expect(chat.composer.value).to.equal('');
      host.switchTo('garden');
      await until(() => chat.composer.value === 'Private');
      chat.persist = createId();
      await chat.updateComplete;
      expect(boxOf(chat).value).to.equal('');
      chat.persist = persist;
      await until(() => boxOf(chat).value === 'Private');
    });

    it('goes ahead of what was typed while it was being read', async () => {
      (await withDraft('Old')).chat.remove();
      let release;
      void inTurn(() => new Promise((resolve) => (release = resolve)));
      const { chat } = await mount();
      await write(boxOf(chat), 'New');
      release();
      await until(() => boxOf(chat).value === 'Old\n\nNew');
      await type('!');
      expect(boxOf(chat).value).to.equal('Old\n\nNew!');
    });

    it('that was left before it could be stored is shown under its own key alone, and goes with a sign-out', async () => {
      const [name, other] = [`ghost-ui:early-draft:${persist}`, createId()];
      localStorage.setItem(name, JSON.stringify({ key: other, text: 'Private' }));
      const { chat } = await withDraft('Mine');
      expect([boxOf(chat).value, localStorage.getItem(name)])
        .to.include('Mine')
        .and.not.include(null);
      await clearViewState(other);
      expect(localStorage.getItem(name)).to.be.null;
    });

    it('is listed by its thread, until the thread or the key is deleted', async () => {
      let threadIds;
      const stop = watchDrafts(persist, (ids) => (threadIds = [...ids].join()));
      const { chat, host } = await withDraft('One');
      host.switchTo('shed');
      await write(boxOf(chat), 'Two');
      await until(() => threadIds === 'garden,shed');
      await forgetViewState(persist, 'garden');
      await until(() => threadIds === 'shed');
      await clearViewState(persist);
      await until(() => threadIds === '' && boxOf(chat).value === '');
      stop();
    });

    for (const [name, damage, left] of [
      ['cut', { json: '{"text":' }, 0],
      ['of another form', { json: '{"text":7}' }, 0],
      ['from a newer release', { version: 2 }, 1],
    ] as const) {
      it(`says that its record is ${name}, and takes a new message`, async () => {
        (await withDraft('Old')).chat.remove();
        const [old] = await stored();
        await (await database()).put('records', { ...old, ...damage });
        const { chat } = await mount();
        await until(() => textIn(chat).includes('could not be opened'));
        expect(boxOf(chat).value).to.equal('');
        await write(boxOf(chat), 'New');
        await untilStored('New');
        expect((await stored()).filter(({ id }) => id === old.id)).to.have.length(left);
      });
    }

    it("follows what happened while its page was in the browser's cache, whatever else is in the journal", async () => {
      const { chat } = await withDraft('Old');
      localStorage.setItem('ghost-ui:unsaved:damaged', '{');
      try {
        dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }));
        chat.composer.value = 'Given back';
        await until(() => JSON.stringify(localStorage).includes('Given back'));
        dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
        await untilStored('Given back');
        await settled();
        dispatchEvent(new PageTransitionEvent('pagehide', { persisted: true }));
        await (await database()).delete('records', startingWith(persist));
        dispatchEvent(new PageTransitionEvent('pageshow', { persisted: true }));
        await until(() => boxOf(chat).value === '');
      } finally {
        localStorage.removeItem('ghost-ui:unsaved:damaged');
      }
    });

    it('says once that it cannot be stored, and can still be sent', async () => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = () => {
        throw new DOMException('No room.', 'QuotaExceededError');
      };
      try {
        const { chat, host } = await mount();
        const errors = record(chat, 'ghost-error');
        await write(boxOf(chat), 'Hello');
        await until(() => textIn(chat).includes('could not store your unsent message'));
        await key('Enter');
        expect([host.calls[0].text, errors.length]).to.deep.equal(['Hello', 1]);
      } finally {
        IDBObjectStore.prototype.put = put;
      }
    });
  });

  describe('a form', () => {
    const fields = [
      { name: 'city', type: 'text', label: 'City' },
      { name: 'dbPassword', type: 'text', label: 'Login' },
      { name: 'word', type: 'text', label: 'Word', secret: true },
    ];
    const question = { type: 'input-request', requestId: 'q', revision: 0, state: 'pending', prompt: 'Where?', fields };
    const asking = (part, id = 'reply') => ({ messages: [message(id, 'assistant', [part])] });
    const inputsOf = (chat) => all(chat.thread, 'input, textarea');
    const valuesOf = (chat) => inputsOf(chat).map(({ value }) => value);

    async function mountForm(state) {
      const mounted = await mount(state);
      await until(() => inputsOf(mounted.chat).length);
      await settled();
      return mounted;
    }

    async function fillIn() {
      const { chat } = await mountForm(asking(question));
      for (const [index, text] of [
        [2, 'swordfish'],
        [1, 'hunter2'],
        [0, 'Porto'],
      ] as const)
        await write(inputsOf(chat)[index], text);
      await untilStored('Porto');
      return chat;
    }

    it('comes back without its secrets, and is deleted once answered', async () => {
      (await fillIn()).remove();
      expect(await storedText()).not.to.match(/hunter|sword/);
      const { chat } = await mountForm(asking(question));
      await until(() => valuesOf(chat).join() === 'Porto,,');
      await press(chat, 'Submit');
      await untilEmpty();
    });

    it('does not appear under another key, or on another request with the same ID', async () => {
      const filled = await fillIn();
      filled.persist = createId();
      await until(() => valuesOf(filled).join() === ',,');
      filled.remove();
      for (const state of [
        asking({ ...question, prompt: 'Where to?' }),
        asking(question, 'later-reply'),
        { ...asking(question), threadId: 'other' },
      ]) {
        const { chat } = await mountForm(state);
        expect(valuesOf(chat)).to.deep.equal(['', '', '']);
        chat.remove();
      }
      expect(await storedText()).to.include('Porto');
    });

    it('keeps a reason and edited arguments for the same call alone, and no secret argument', async () => {
      const call = (to) => asking(pending('mail', { to, apiKey: 'sk-1' }, { editable: ['to', 'apiKey'] }));
      const first = await mount(call('ann'));
      await press(first.chat, 'Add a reason');
      await until(() => one(first.chat.thread, 'input:focus'));
      await type('Too soon');
      await press(first.chat, 'Edit');
      await until(() => one(first.chat.thread, 'textarea:focus'));
      for (const field of all(first.chat.thread, 'textarea').reverse()) {
        field.select();
        field.focus();
        await type(field.value === 'ann' ? 'bob' : 'sk-2');
      }
      await key('Control+Enter');
      await untilStored('{\\"to\\":\\"bob\\"}');
      first.chat.remove();
      expect(await storedText()).not.to.include('sk-');

      const other = await mount(call('eve'));
      await until(() => buttonIn(other.chat, 'Add a reason'));
      await settled();
      expect([textIn(other.chat).includes('bob'), valuesOf(other.chat)]).to.deep.equal([false, []]);
      other.chat.remove();

      const { chat, host } = await mount(call('ann'));
      await until(() => valuesOf(chat)[0] === 'Too soon');
      await press(chat, 'Approve');
      expect(host.calls[0].input).to.deep.equal({ to: 'bob' });
      await untilEmpty();
    });

    it('opens an editor again without taking focus, until it is cancelled', async () => {
      const state = { messages: [message('question', 'user', 'Tea')] };
      const first = await mount(state);
      await press(first.chat, 'Edit');
      await until(() => one(first.chat.thread, 'textarea:focus'));
      await type(' for two');
      await untilStored('Tea for two');
      first.chat.remove();
      const { chat } = await mount(state);
      await until(() => one(chat.thread, 'textarea')?.value === 'Tea for two');
      expect(document.activeElement).to.equal(document.body);
      await press(chat, 'Cancel');
      await untilEmpty();
    });
  });
});
