import { expect } from '@open-wc/testing';
import { audit } from '../../shared/i18n/audit.js';
import { countUpdates, history, mountChat } from '../../support/chat.js';
import {
  all,
  buttonIn,
  buttons,
  click,
  focused,
  frames,
  isOff,
  key,
  one,
  press,
  textIn,
  until,
} from '../../support/dom.js';
import { message, pending, tool } from '../../support/host.js';

const reply = (content, id = 'm', more = {}) => message(id, 'assistant', content, more);
const task = (agent, ...messages) => tool('task', 'running', { toolCallId: agent, agent, messages });
const mount = (parts, properties = {}) => mountChat({ messages: [reply(parts, 'reply')] }, properties);
const shows = (root, text) => until(() => textIn(root).includes(text), `the text ${text}`);

/** Opens every line, to any depth. */
async function openCalls(chat, count) {
  for (let opened = 0; opened < count; opened++) {
    const closed = (call) =>
      call.tool.messages && call.shadowRoot.querySelector('button[aria-expanded=false]:first-of-type:not(.details *)');
    closed(await until(() => all(chat, 'ghost-tool').find(closed))).click();
    await frames();
  }
}

describe('a sub-agent', () => {
  it("shows its transcript inside its call, to any depth, with the chat's renderers", async () => {
    const inner = task('reader', reply([tool('weather', 'output'), { type: 'text', text: 'It is **dry**.' }]));
    const { chat } = await mount([task('planner', reply([inner]))], { renderers: { 'tool:weather': () => 'Sunny' } });
    expect(textIn(chat)).not.to.include('dry');
    await openCalls(chat, 2);
    await shows(chat, 'Sunny');
    expect((await until(() => one(chat, 'strong'))).textContent).to.equal('dry');
  });

  it('asks while its call is folded, says who asks, and is told from a sibling with the same IDs', async () => {
    const { chat, host } = await mount([]);
    const pay = pending('pay', { to: 'Ada' });
    const partsWith = (deep) => [task('left', reply([pay])), task('right', reply([task('deep', reply([deep]))]))];
    host.stream(partsWith(pay));
    await shows(chat, 'Asked by deep');
    await until(() => all(chat, '[aria-live] p').some((line) => /^Asked by deep\. .*pay/.test(line.textContent)));
    await openCalls(chat, 3);
    expect(buttons(chat, 'Approve')).to.have.length(2);
    await audit(chat);

    const approve = await until(() =>
      buttons(chat, 'Approve')
        .slice(1)
        .find((button) => !isOff(button)),
    );
    approve.focus();
    await key('Enter');
    const path = [
      { messageId: 'reply', toolCallId: 'right' },
      { messageId: 'm', toolCallId: 'deep' },
    ];
    expect(host.calls).to.have.length(1);
    expect(host.calls[0]).to.deep.include({ messageId: 'm', path, approved: true });
    host.stream(partsWith({ ...pay, state: 'running', approval: { ...pay.approval, state: 'approved' } }));
    await until(() => focused().textContent.includes('Approved'));
    expect(textIn(all(chat, 'ghost-subagent-requests').findLast((list) => !list.hidden))).to.match(
      /^Asked by deep .*Approved/,
    );
  });

  it('says of a call that no decision can reach that it needed approval, and offers none', async () => {
    const { chat } = await mount([task('helper', reply([{ ...pending('pay'), state: 'cancelled' }]))]);
    await openCalls(chat, 1);
    await shows(chat, 'Needed approval · Cancelled');
    expect(buttons(chat, 'Approve')).to.be.empty;
  });

  const broken = () => {
    throw new Error('No output yet.');
  };
  for (const [how, renderer] of Object.entries({ hides: null, 'fails to draw': broken, draws: () => 'Busy' })) {
    it(`asks although the page's renderer ${how} its call`, async () => {
      const { chat, host } = await mount([task('helper', reply([pending('pay')]))], {
        renderers: { 'tool:task': renderer },
      });
      await press(chat, 'Approve');
      expect(host.calls[0].path).to.deep.equal([{ messageId: 'reply', toolCallId: 'helper' }]);
    });
  }

  it('asks from the middle of a long run, folded or open, and its receipt keeps the focus', async () => {
    const steps = Array.from({ length: 120 }, (_, index) =>
      reply([tool('read', 'output', { toolCallId: `c${index}` })], `s${index}`),
    );
    const pay = pending('pay');
    const runWith = (call, more = {}) => steps.with(60, reply([{ ...task('helper', reply([call])), ...more }], 's60'));
    const { chat, host } = await mountChat({ messages: runWith(pay), status: 'streaming' });
    const line = await until(() => one(chat, '[part="run"] button'));
    expect(textIn(line)).to.equal('120 steps');
    const approve = await until(() => buttons(chat, 'Approve').find((button) => !isOff(button)));
    line.click();
    await shows(chat, 'Show all steps');
    approve.focus();
    await key('Enter');
    await until(() => host.calls.length);
    const paid = { ...pay, state: 'output', approval: { ...pay.approval, state: 'approved' } };
    host.set({ messages: [...runWith(paid, { state: 'output' }), reply('Paid.', 'end')], status: 'ready' });
    await shows(chat, 'Paid.');
    await until(() => focused().localName === 'button' && focused().textContent.includes('Approved'));
  });

  it('has its question answered with its path', async () => {
    const fields = [{ name: 'note', type: 'text' }];
    const question = {
      type: 'input-request',
      requestId: 'q',
      revision: 0,
      prompt: 'Anything else?',
      fields,
      state: 'pending',
    };
    const { chat, host } = await mount([task('helper', reply([question]))]);
    await shows(chat, 'Asked by helper');
    await press(chat, 'Submit');
    await until(() => host.calls.length);
    expect(host.calls[0].path).to.deep.equal([{ messageId: 'reply', toolCallId: 'helper' }]);
    host.set({ messages: [reply([task('helper', reply([{ ...question, state: 'answered' }]))], 'reply')] });
    await shows(chat, 'Asked by helper Anything else? Answered');
  });

  it('draws the end of a long transcript, and a token updates only what leads to its text', async () => {
    const earlier = Array.from({ length: 120 }, (_, index) => reply(`Step ${index}.`, `e${index}`));
    const { chat, host } = await mountChat({ messages: history(1, 20) });
    const call = task('helper');
    const stream = (text) =>
      host.stream([{ ...call, messages: [...earlier, reply(text, 'last', { status: 'streaming' })] }]);
    stream('One');
    await openCalls(chat, 1);
    await shows(chat, 'Step 119. One');
    expect(textIn(chat)).not.to.include('Step 70.');
    await frames(6);
    const counts = countUpdates(chat);
    stream('One *two*');
    await shows(chat, 'One two');
    expect(counts).to.deep.equal({ 'ghost-tool': 1, 'ghost-markdown': 1 });

    const showEarlier = buttonIn(chat, 'Show earlier messages');
    showEarlier.scrollIntoView();
    await frames();
    await click(showEarlier);
    await shows(chat, 'Step 70.');
  });
});
