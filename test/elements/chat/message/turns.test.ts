import { expect, fixture, html } from '@open-wc/testing';
import { createLocalRuntime } from '../../../../src/adapters/local/runtime.js';
import { createScriptedStore } from '../../../../src/testing/scripted-store.js';
import { audit } from '../../shared/i18n/audit.js';
import { history, mountChat, mountOver, viewOf } from '../../support/chat.js';
import {
  all,
  buttonIn,
  buttons,
  centreOf,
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
import { deferred, message, off, on, tool } from '../../support/host.js';

const question = message('u1', 'user', 'Plums?');
const twoTurns = [
  question,
  message('a1', 'assistant', 'Yes'),
  message('u2', 'user', 'Pears?'),
  message('a2', 'assistant', 'No'),
];
const anyMessage = { retry: { ...on, target: 'message' } };
const confirmation = (chat) => one(chat, '[part="confirm"]');
const nameOf = (control) => control.ariaLabel ?? control.textContent.trim();
const focusComesTo = (name) => until(() => nameOf(focused()) === name, `focus on ${name}`);

describe('versions', () => {
  it('keeps what a retry replaces behind the arrows, which keep focus', async () => {
    const store = createScriptedStore({ messages: twoTurns });
    const chat = await mountOver(store);
    const [steps, branches] = [record(chat, 'ghost-version'), record(chat, 'ghost-branch')];
    expect(buttonIn(chat, 'Previous version')).to.equal(undefined);
    await press(viewOf(chat, 'a1'), 'Retry');
    store.write('Perhaps');
    await until(() => buttonIn(chat, 'Previous version'));
    expect(isOff(buttonIn(chat, 'Previous version'))).to.equal(true);
    store.finish();

    await press(chat, 'Previous version');
    await until(() => /Yes 1 \/ 2.*Pears\? No/.test(textIn(chat)));
    await focusComesTo('Previous version');
    await key('Tab');
    await key('Enter');
    await until(() => /Perhaps 2 \/ 2/.test(textIn(chat)));
    await focusComesTo('Next version');
    expect([steps.map(({ index }) => index), branches]).to.deep.equal([[0, 1], []]);
    await audit(chat);
  });

  it('steps between the edits of a message, and leaves focus on its own arrows when its reply has some too', async () => {
    let runs = 0;
    const runtime = createLocalRuntime(async function* () {
      yield `Reply ${++runs}`;
    });
    const chat = await mountOver(runtime);
    await runtime.getSnapshot().controller.send({ text: 'Plums' });
    await press(chat, 'Retry');
    await until(() => textIn(chat).includes('Reply 2'));
    await press(chat, 'Edit');
    await type('!');
    await key('Enter');
    await until(() => /Plums! 2 \/ 2.*Reply 3/.test(textIn(chat)));
    await press(chat, 'Previous version');
    await until(() => /Plums 1 \/ 2.*Reply 2 2 \/ 2/.test(textIn(chat)));
    expect(focused() === buttons(chat, 'Previous version')[0]).to.equal(true);

    await press(all(chat, 'ghost-message')[1], 'Previous version');
    await until(() => textIn(chat).includes('Reply 1'));
    await until(() => focused() === buttons(chat, 'Previous version')[1]);
  });

  it('leaves the arrows under the pointer when the other version has a long thread after it', async () => {
    const store = createScriptedStore({ messages: history(1, 60) });
    const chat = await mountOver(store);
    void store.getSnapshot().controller.retry({ messageId: 'm20' });
    store.write('Short');
    store.finish();
    await frames(8);
    const [, before] = centreOf(buttonIn(chat, 'Previous version'));
    await press(chat, 'Previous version');
    await until(() => textIn(chat).includes('Version 1 of 2'));
    await frames(8);
    await focusComesTo('Previous version');
    expect(centreOf(focused())[1]).to.be.closeTo(before, 2);
  });

  it('asks a plain store for a version, also of a reply that is only a tool call, and shows a refusal', async () => {
    const step = message('a', 'assistant', [tool('find', 'output')], { versions: { index: 1, count: 2 } });
    const messages = [question, step, message('b', 'assistant', 'Found')];
    const { host, chat } = await mountChat({ messages, capabilities: { versions: on } });
    host.handle = () => Promise.reject(new Error('That version is gone.'));
    await press(chat, 'Previous version');
    await until(() => textIn(chat).includes('That version is gone. That did not go through.'));
    expect(host.calls).to.deep.equal([{ name: 'version', threadId: 'garden', messageId: 'a', index: 0 }]);
  });
});

describe('endings', () => {
  for (const parts of [[], [{ type: 'text', text: 'Half' }]]) {
    it(`each has its own words, on a reply with ${parts.length} parts`, async () => {
      const endings = ['stopped', 'length', 'filtered', 'empty', 'failed', 'disconnected'];
      const replies = endings.map((ending) => message(ending, 'assistant', parts, { ending, status: undefined }));
      const { chat } = await mountChat({ messages: [question, ...replies] });
      expect(all(chat, '[part="notes"]').map(textIn)).to.deep.equal([
        'Stopped',
        'Cut off at the length limit',
        'Blocked by a content filter',
        'No reply',
        'Did not finish',
        'Cut off by a lost connection',
      ]);
    });
  }

  it('shows and announces an ending from the engine, and shows it again from the saved form', async () => {
    const store = createScriptedStore({ messages: [question] });
    const chat = await mountOver(store);
    store.write('Half');
    await frames();
    store.finish('length');
    await until(() => one(chat, '[aria-live]').textContent.endsWith('Assistant: HalfCut off at the length limit'));
    chat.store = createScriptedStore({ saved: JSON.parse(JSON.stringify(store.save())) });
    await frames(4);
    expect(textIn(one(chat, '[part="notes"]'))).to.include('Cut off at the length limit');
  });
});

describe('asking first', () => {
  it('asks before a retry drops later turns, by keyboard', async () => {
    const { host, chat } = await mountChat({ messages: twoTurns, capabilities: anyMessage });
    const retries = record(chat, 'ghost-retry');
    buttonIn(viewOf(chat, 'a1'), 'Retry').focus();
    await key('Enter');
    await focusComesTo('Cancel');
    expect(textIn(confirmation(chat))).to.include('This removes the later messages');
    await audit(chat);
    await key('Escape');
    await focusComesTo('Retry');
    expect([confirmation(chat), host.calls, retries]).to.deep.equal([undefined, [], []]);

    await key('Enter');
    await focusComesTo('Cancel');
    await key('Tab');
    await key('Enter');
    await focusComesTo('Retry');
    expect(host.calls).to.deep.equal([{ name: 'retry', threadId: 'garden', messageId: 'a1' }]);
  });

  it('keeps the whole question in view in a thread that follows its end', async () => {
    const { chat, viewport } = await mountChat({ messages: twoTurns, capabilities: anyMessage });
    Object.assign(chat.style, { width: '280px', height: '370px' });
    await frames(4);
    buttonIn(viewOf(chat, 'a1'), 'Retry').click();
    await focusComesTo('Cancel');
    await frames(8);
    expect(confirmation(chat).getBoundingClientRect().top).to.be.at.least(viewport.getBoundingClientRect().top - 1);
  });

  it('asks before an edit drops later turns, and Cancel goes back to what was typed', async () => {
    const { host, chat } = await mountChat({ messages: twoTurns });
    await press(viewOf(chat, 'u1'), 'Edit');
    await type('!');
    await key('Enter');
    await focusComesTo('Cancel');
    await key('Escape');
    await focusComesTo('Edit message');
    expect([focused().value, host.calls]).to.deep.equal(['Plums?!', []]);
    await key('Enter');
    await focusComesTo('Cancel');
    await frames();
    await press(chat, 'Save anyway');
    expect(host.calls).to.deep.equal([{ name: 'edit', threadId: 'garden', messageId: 'u1', text: 'Plums?!' }]);
  });

  it('does not ask about the last turn, or where the store keeps versions, unless they are hidden', async () => {
    const { host, chat } = await mountChat({ messages: twoTurns, capabilities: anyMessage });
    await press(viewOf(chat, 'a2'), 'Retry');
    host.set({ capabilities: { ...anyMessage, versions: on } });
    await frames();
    await press(viewOf(chat, 'a1'), 'Retry');
    host.set({ capabilities: { ...anyMessage, versions: { ...off(), hidden: true } } });
    await frames();
    await press(viewOf(chat, 'a1'), 'Retry');
    await until(() => confirmation(chat));
    expect(host.calls.map(({ messageId }) => messageId)).to.deep.equal(['a2', 'a1']);
  });

  const turnWith = (state, approval) => [
    question,
    message('step', 'assistant', [tool('pay', state, { approval: { id: 'p', ...approval } })]),
    message('a', 'assistant', 'Paid'),
  ];
  const ran = turnWith('output', { state: 'approved' });
  const mayHaveRun = turnWith('cancelled', { state: 'approved', unconfirmed: { stage: 'unknown', approved: true } });

  for (const [name, state] of Object.entries({
    ran: { messages: ran },
    'may have run': { messages: mayHaveRun },
    'ran before the run failed': { messages: ran, status: 'error', error: { message: 'No.' } },
  })) {
    it(`asks before a retry of a turn whose approved tool ${name}`, async () => {
      const { host, chat } = await mountChat(state);
      await press(chat, 'Retry');
      await focusComesTo('Cancel');
      expect([textIn(confirmation(chat)).includes('can run it again'), host.calls]).to.deep.equal([true, []]);
      await key('Escape');
      await focusComesTo('Retry');
      await key('Enter');
      await focusComesTo('Cancel');
      await frames();
      await press(chat, 'Retry anyway');
      expect([host.calls.map(({ name }) => name), confirmation(chat)]).to.deep.equal([['retry'], undefined]);
    });
  }

  it('does not ask after a denial, for a tool of an earlier turn, or where a retry keeps the result', async () => {
    const { host, chat } = await mountChat({ messages: turnWith('cancelled', { state: 'denied' }) });
    await press(chat, 'Retry');
    host.set({ messages: [...ran, ...twoTurns.slice(2)] });
    await frames();
    await press(chat, 'Retry');
    host.set({ messages: ran, capabilities: { retry: { ...on, target: 'latest', keepsToolResults: true } } });
    await frames();
    await press(chat, 'Retry');
    expect(host.calls).to.have.length(3);
  });
});

describe('controls that are not drawn', () => {
  it('has no Retry on a message from outside, or on a reply with no question before it', async () => {
    const welcome = message('w', 'assistant', 'Welcome');
    const outside = message('x', 'assistant', 'Maria here', { external: true });
    const { host, chat } = await mountChat({ messages: [welcome, question, outside], capabilities: anyMessage });
    expect(buttons(chat, 'Retry')).to.deep.equal([]);
    host.set({ status: 'error', error: { message: 'No.' } });
    await frames();
    expect(buttons(chat, 'Retry')).to.deep.equal([]);
    host.set({ messages: [message('older', 'user', 'Hello'), ...host.messages] });
    await until(() => buttonIn(viewOf(chat, 'w'), 'Retry'));
  });

  it('has no Retry on the welcome of a thread with no store, until history puts a question before it', async () => {
    const messages = [message('w', 'assistant', 'Welcome'), ...twoTurns];
    const thread: any = await fixture(
      html`<ghost-thread style="height: 500px" .messages=${messages} .capabilities=${anyMessage}></ghost-thread>`,
    );
    await until(() => buttonIn(thread, 'Retry') && viewOf(thread, 'w'));
    await frames();
    expect(buttons(viewOf(thread, 'w'), 'Retry').length).to.equal(0);
    thread.messages = [message('older', 'user', 'Hello'), ...messages];
    await until(() => buttonIn(viewOf(thread, 'w'), 'Retry'));
  });

  it('keeps focus in the transcript when a retry goes on in the same message', async () => {
    const { host, chat } = await mountChat({ messages: twoTurns });
    host.handle = () => host.stream('No, but', 'a2');
    buttonIn(chat, 'Retry').focus();
    await key('Enter');
    await focusComesTo('Conversation');
  });

  it('draws nothing for what the application has turned off without a reason', async () => {
    const messages = [question, message('a', 'assistant', 'Yes', { versions: { index: 0, count: 2 } })];
    const store = createScriptedStore({ messages, availability: { retry: false, edit: false, versions: false } });
    const chat = await mountOver(store);
    store.fail({ message: 'No.' });
    await until(() => one(chat, '[role="alert"]'));
    expect(all(one(chat, 'ghost-thread'), 'button').map(nameOf)).to.deep.equal(['Copy', 'Copy']);
  });
});

describe('the editor', () => {
  const file = (name) => ({ type: 'file', name, mediaType: 'text/plain', url: 'data:text/plain,a' });
  const withFiles = message('u', 'user', [file('a.txt'), file('b.txt'), { type: 'text', text: 'Read' }]);

  it("removes one of the message's files", async () => {
    const store = createScriptedStore({ messages: [withFiles, message('a', 'assistant', 'Too large')] });
    const chat = await mountOver(store);
    await press(chat, 'Edit');
    await audit(chat);
    await press(chat, 'Remove a.txt');
    await focusComesTo('Edit message');
    await key('Enter');
    const names = store.getSnapshot().messages[0].parts.flatMap((part: any) => part.name ?? []);
    expect(names).to.deep.equal(['b.txt']);
  });

  it('saves with no text only while a file is left', async () => {
    const { chat } = await mountChat({ messages: [message('u', 'user', [file('a.txt')])] });
    await press(chat, 'Edit');
    expect(isOff(buttonIn(chat, 'Save'))).to.equal(false);
    await press(chat, 'Remove a.txt');
    expect(isOff(buttonIn(chat, 'Save'))).to.equal(true);
  });

  it('closes at once, and comes back as it was left when the edit gets no reply', async () => {
    const run = deferred();
    const runtime = createLocalRuntime({
      messages: [withFiles, message('a', 'assistant', 'Done')],
      async *run() {
        yield await run.promise;
      },
    });
    const chat = await mountOver(runtime);
    await press(chat, 'Edit');
    await type(' this');
    await press(chat, 'Remove b.txt');
    await key('Enter');
    await until(() => !one(chat, '[part="editor"]') && one(chat, '[part="working"]'));
    run.reject(Object.assign(new Error('Too big'), { code: 'http-413' }));
    await focusComesTo('Edit message');
    expect([focused().value, textIn(one(chat, '[part="editor"] ul'))]).to.deep.equal(['Read this', 'a.txt']);
    expect(textIn(chat)).to.match(/Your edit was not saved\..* Done/);
  });

  it('keeps Escape from a dialog around the chat', async () => {
    const { chat } = await mountChat({ messages: [question] });
    const keys = record(chat, 'keydown');
    await press(chat, 'Edit');
    await key('Escape');
    await focusComesTo('Edit');
    expect(keys).to.deep.equal([]);
  });
});
