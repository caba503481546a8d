import { expect, fixture, html } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { mountChat } from '../../support/chat.js';
import {
  all,
  buttonIn,
  buttons,
  centreOf,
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
import { deferred, message, off, pending, tool } from '../../support/host.js';

const reply = (...parts) => [message('a', 'assistant', parts)];
const decided = (name, state, approval, more = {}) =>
  tool(name, state, { approval: { id: `approval-${name}`, state: approval }, ...more });
const ids = {
  name: 'approval',
  threadId: 'garden',
  messageId: 'a',
  toolCallId: 'call-book_room',
  approvalId: 'approval-book_room',
  seen: { toolName: 'book_room', input: {} },
};

/** The clock is held, so that a slow machine cannot let the new card settle before the test's input arrives. */
async function swapWithClockHeld(host, part) {
  const { setTimeout } = window;
  window.setTimeout = ((run, delay, ...rest) => setTimeout(run, delay === 450 ? 60_000 : delay, ...rest)) as any;
  try {
    host.set({ messages: reply(part) });
    await frames();
  } finally {
    window.setTimeout = setTimeout;
  }
}

describe('<ghost-tool-approval>', () => {
  it('sends only the first decision, until the owner acknowledges it', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('book_room')) });
    await press(chat, 'Approve');
    await click(buttonIn(chat, 'Approve'));
    await click(buttonIn(chat, 'Deny'));
    host.set({ messages: reply(pending('book_room')) });
    await frames();
    await click(buttonIn(chat, 'Deny'));
    expect(host.calls).to.deep.equal([{ ...ids, approved: true }]);
    expect(textIn(chat)).to.include('Sending…').and.not.to.include('Approved');
  });

  it('can be decided again after a failure, which it shows', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('book_room')) });
    host.handle = () => Promise.reject(new Error('The server is down.'));
    await press(chat, 'Approve');
    await until(() => textIn(chat).includes('The server is down.'));
    host.handle = () => {};
    await press(chat, 'Deny');
    expect(host.calls.map(({ approved }) => approved)).to.deep.equal([true, false]);
    expect(textIn(chat)).not.to.include('The server is down.');
  });

  it('reads as cancelled, and sends nothing, once the owner has cancelled the call', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('archive_folder')) });
    const approve = buttonIn(chat, 'Approve');
    host.set({ messages: reply({ ...pending('archive_folder'), state: 'cancelled' }) });
    approve.click();
    await frames();
    approve.click();
    expect(textIn(one(chat, 'ghost-tool-approval'))).to.equal('Archive folder Needed approval · Cancelled');
    expect(buttonIn(chat, 'Approve')).to.equal(undefined);
    expect(host.calls).to.deep.equal([]);
  });

  it('gives each outcome its own words and its own icon, and a denial never reads as success', async () => {
    const outcomes = [
      [decided('a', 'approval', 'approved'), 'A Approved'],
      [decided('b', 'running', 'approved'), 'B Approved · Running'],
      [decided('c', 'output', 'approved'), 'C Approved · Done'],
      [decided('d', 'error', 'approved'), 'D Approved · Failed'],
      [tool('e', 'cancelled'), 'E Cancelled'],
      [decided('f', 'output', 'denied', { output: 'denied' }), 'F Denied'],
      [decided('g', 'approval', 'denied'), 'G Denied'],
      [decided('h', 'running', 'denied'), 'H Denied'],
    ];
    const { chat } = await mountChat({ messages: reply(...outcomes.map(([part]) => part)) });
    const lines = all(chat, 'ghost-tool');
    expect(lines.map(textIn)).to.deep.equal(outcomes.map(([, text]) => text));
    expect(new Set(lines.map((line) => one(line, 'path').getAttribute('d'))).size).to.equal(6);
  });

  it('offers no buttons for an automatic approval, or where approval is unsupported', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('book_room', {}, { automatic: true })) });
    expect(buttonIn(chat, 'Approve')).to.equal(undefined);
    host.set({ messages: reply(pending('book_room')), capabilities: { toolApproval: { support: 'unsupported' } } });
    await frames();
    expect(buttonIn(chat, 'Approve')).to.equal(undefined);
    expect(textIn(chat)).to.include('Waiting for approval');
  });

  it('keeps its buttons, off and with the reason, while approval is unavailable', async () => {
    const { host, chat } = await mountChat({
      messages: reply(pending('book_room')),
      capabilities: { toolApproval: off('Ask an admin.') },
    });
    buttonIn(chat, 'Approve').focus();
    await key('Enter');
    expect(isOff(buttonIn(chat, 'Approve'))).to.equal(true);
    expect(textIn(chat)).to.include('Ask an admin.');
    expect(host.calls).to.deep.equal([]);
  });

  it('sends the reason with a denial, and keeps it through new snapshots', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('book_room')) });
    await press(chat, 'Add a reason');
    await type('Too ');
    host.set({ messages: reply(pending('book_room')) });
    await frames();
    await type('small');
    await press(chat, 'Deny');
    expect(host.calls).to.deep.equal([{ ...ids, approved: false, reason: 'Too small' }]);
  });

  it('asks for no reason that the backend cannot pass on', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('book_room', {}, { takesReason: false })) });
    expect(textIn(chat)).to.include('Deny').and.not.to.include('Add a reason');
    await press(chat, 'Deny');
    expect(host.calls).to.deep.equal([{ ...ids, approved: false }]);
  });

  it("offers a backend's further choices", async () => {
    const { host, chat } = await mountChat({
      messages: reply(pending('book_room', {}, { choices: [{ id: 'always', label: 'Always allow' }] })),
    });
    await press(chat, 'Always allow');
    expect(host.calls).to.deep.equal([{ ...ids, approved: true, choiceId: 'always' }]);
  });

  it('decides several pending calls apart', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('one'), pending('two')) });
    host.handle = () => deferred().promise;
    await press(chat, 'Approve');
    await press(chat, 'Deny');
    expect(host.calls.map(({ toolCallId, approved }) => [toolCallId, approved])).to.deep.equal([
      ['call-one', true],
      ['call-two', false],
    ]);
  });

  it('shows every argument as text, with hidden characters made visible', async () => {
    const input = { path: 'a\u202Etxt.exe', 'to\u200B': '<img src=x>', empty: '', list: [1, { deep: 'x\u{E0041}' }] };
    const { chat } = await mountChat({ messages: reply(pending('send\u2066file', input)) });
    const card = one(chat, 'ghost-tool-approval');
    for (const text of [
      'sendU+2066file',
      'path aU+202Etxt.exe',
      'toU+200B <img src=x>',
      'empty ""',
      '"deep": "xU+E0041"',
    ])
      expect(textIn(card)).to.include(text);
    expect(one(card, 'img')).to.equal(undefined);
  });

  it('never takes focus, and passes it to the receipt if it had it', async () => {
    const { host, chat } = await mountChat({ messages: reply({ type: 'text', text: 'Hi' }) });
    chat.focus();
    host.set({ messages: reply(pending('book_room')) });
    await frames();
    expect(focused().localName).to.equal('textarea');
    host.handle = () => host.set({ messages: reply(decided('book_room', 'running', 'approved')) });
    await until(() => !isOff(buttonIn(chat, 'Approve')));
    buttonIn(chat, 'Approve').focus();
    await key('Enter');
    await until(() => focused().getAttribute('part') === 'summary');
  });

  it('does not catch a click that was on its way when the card appeared', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('first')) });
    const position = centreOf(buttonIn(chat, 'Approve'));
    host.set({ messages: reply({ type: 'text', text: 'Something else' }) });
    await frames();
    await sendMouse({ type: 'move', position });
    await swapWithClockHeld(host, pending('other'));
    const clicks = record(buttonIn(chat, 'Approve'), 'click');
    await sendMouse({ type: 'click', position });
    expect(clicks).to.have.length(1);
    expect(host.calls).to.deep.equal([]);
  });

  for (const [change, next] of Object.entries({
    'another approval': pending('pay', { to: 'alice' }, { id: 'second' }),
    'other arguments': pending('pay', { to: 'bob' }),
    'another tool': { ...pending('pay', { to: 'alice' }), toolName: 'refund' },
  })) {
    it(`ignores a key that was meant for the request before ${change}`, async () => {
      const { host, chat } = await mountChat({ messages: reply(pending('pay', { to: 'alice' })) });
      await until(() => !isOff(buttonIn(chat, 'Approve')));
      buttonIn(chat, 'Approve').focus();
      await swapWithClockHeld(host, next);
      expect(focused().getAttribute('part')).to.equal('approval');
      await key('Enter');
      buttonIn(chat, 'Approve').focus();
      await key('Enter');
      expect(host.calls).to.deep.equal([]);
    });
  }

  it('asks afresh when the arguments change under a decision that is on its way', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('pay', { to: 'alice' })) });
    await press(chat, 'Approve');
    host.set({ messages: reply(pending('pay', { to: 'bob' })) });
    await press(chat, 'Deny');
    expect(host.calls.map(({ seen, approved }) => `${seen.input.to} ${approved}`)).to.deep.equal([
      'alice true',
      'bob false',
    ]);
  });

  it('keeps focus and shows the failure when the owner folds the card and then takes that back', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('pay')) });
    const delivery = deferred();
    host.handle = () => (
      host.set({ messages: reply(decided('pay', 'running', 'approved', { input: {} })) }),
      delivery.promise
    );
    await until(() => !isOff(buttonIn(chat, 'Approve')));
    buttonIn(chat, 'Approve').focus();
    await key('Enter');
    await until(() => focused().getAttribute('part') === 'summary');
    host.set({ messages: reply(pending('pay')) });
    delivery.reject(new Error('The server is down.'));
    await until(() => textIn(chat).includes('The server is down.'));
    expect(focused().getAttribute('part')).to.equal('approval');
  });

  it('does not let a double click decide the card that slides into its place', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('one'), pending('two')) });
    const [first, second] = await until(
      () => buttons(chat, 'Approve').every((button) => !isOff(button)) && buttons(chat, 'Approve'),
    );
    await click(first);
    second.dispatchEvent(new MouseEvent('click', { detail: 2, bubbles: true }));
    expect(host.calls.map(({ toolCallId }) => toolCallId)).to.deep.equal(['call-one']);
  });

  it('lets a listener veto the decision', async () => {
    const { host, chat } = await mountChat({ messages: reply(pending('book_room')) });
    chat.addEventListener('ghost-approval', (event) => event.preventDefault(), { once: true });
    await press(chat, 'Approve');
    expect(host.calls).to.deep.equal([]);
    await press(chat, 'Deny');
    expect(host.calls).to.deep.equal([{ ...ids, approved: false }]);
  });

  it('works from its properties alone', async () => {
    const card = await fixture(
      html`<ghost-tool-approval message-id="a" .tool=${pending('book_room')}></ghost-tool-approval>`,
    );
    const decisions = record(card, 'ghost-approval');
    await press(card, 'Approve');
    await click(buttonIn(card, 'Deny'));
    expect(decisions).to.deep.equal([
      {
        messageId: 'a',
        toolCallId: ids.toolCallId,
        approvalId: ids.approvalId,
        approved: true,
        seen: ids.seen,
        threadId: undefined,
      },
    ]);
  });
});
