import { expect, html } from '@open-wc/testing';
import { history, mountChat } from '../../support/chat.js';
import {
  all,
  buttonIn,
  buttons,
  click,
  focused,
  frames,
  key,
  one,
  press,
  record,
  textIn,
  until,
} from '../../support/dom.js';
import { message, on, pending, tool } from '../../support/host.js';

const text = (text) => ({ type: 'text', text });
const read = (number, state = 'output', more = {}) =>
  tool('read_file', state, { toolCallId: `call-${number}`, input: { path: `src/${number}.ts` }, ...more });
const reads = (count) => Array.from({ length: count }, (_, index) => read(index + 1));
const QUESTION = message('question', 'user', 'Fix it');
const lineOf = (chat) => one(chat, '[part="run"] button');
const stepsIn = (chat) => all(chat, 'ghost-tool').map(textIn);
const replyText = (chat) => textIn(all(chat, 'ghost-message-parts').at(-1));
const shows = (chat, expected) =>
  until(() => replyText(chat) === expected).catch(() => expect(replyText(chat)).to.equal(expected));

/** The two ways in which backends cut a run. A part keeps its message from one call to the next, as it does in a store. */
const messages = new WeakMap();
const CUTS = {
  'one message': (parts) => [message('step-0', 'assistant', parts)],
  'a message for each step': (parts) =>
    parts.map(
      (part, index) =>
        messages.get(part) ?? messages.set(part, message(`step-${index}`, 'assistant', [part])).get(part),
    ),
};

for (const [name, cut] of Object.entries(CUTS)) {
  describe(`a run in ${name}`, () => {
    async function mountRun(parts, state = {}, properties = {}, before = []) {
      const mounted = await mountChat({ messages: [...before, QUESTION, ...cut(parts)], ...state }, properties);
      const set = (parts, status = 'streaming') =>
        mounted.host.set({ status, messages: [...before, QUESTION, ...cut(parts)] });
      await until(() => lineOf(mounted.chat));
      return { ...mounted, set };
    }

    it('shows its latest steps, folds at the first word of its answer, and ends with one set of actions', async () => {
      const done = [text('Looking.'), ...reads(7)];
      const { host, chat, set } = await mountRun([...done, read(8, 'running')], { status: 'streaming' });
      await until(() => stepsIn(chat).length === 5);
      expect(replyText(chat)).to.match(/^Working… 8 steps Looking\. Read src\/4\.ts .* Reading src\/8\.ts Running$/);

      const whole = [...done, read(8), text('Fixed.')];
      set(whole);
      await shows(chat, 'Working… 8 steps Fixed.');
      const answer = one(chat, 'ghost-markdown');
      const { y } = answer.getBoundingClientRect();
      set(whole, 'ready');
      await shows(chat, '8 steps Fixed.');
      expect(answer.getBoundingClientRect().y).to.equal(y);
      expect(all(chat, 'ghost-message')).to.have.length(2);
      await press(chat, 'Retry');
      await until(() => host.calls.length);
      expect(host.calls[0].messageId).to.equal(host.messages.at(-1).id);
    });

    it('keeps requests, failures, long text and the last words in sight', async () => {
      const essay = 'Why. '.repeat(100).trim();
      const failures = [read('a', 'error', { error: 'No.' }), read('b', 'output', { output: 'Error: no such file' })];
      const parts = [...reads(3), ...failures, text(essay), pending('deploy'), text('Last words.'), read(4)];
      const { host, chat } = await mountRun(parts);
      lineOf(chat).focus();
      await key('Enter');
      await key('Enter');
      await until(() => stepsIn(chat).length === 2);
      expect(stepsIn(chat)).to.eql(['Read src/a.ts Failed', 'Read src/b.ts Done']);
      expect(replyText(chat))
        .to.include(essay)
        .and.match(/Last words\.$/);
      chat.thread.scrollToEnd();
      await press(chat, 'Approve');
      await until(() => host.calls.length);
      expect(host.calls[0].messageId).to.equal(host.messages.find((it) => it.parts.includes(parts[6])).id);
    });

    it("follows the reader's toggle to its end and through a thread switch", async () => {
      const parts = reads(4);
      const { host, chat, set } = await mountRun(parts, { status: 'streaming' });
      await click(lineOf(chat));
      set([...parts, text('Fixed.')], 'ready');
      await until(() => replyText(chat).startsWith('4 steps Read src/1.ts'));
      const { messages } = host;
      host.switchTo('other');
      await until(() => !lineOf(chat));
      host.switchTo('garden', messages);
      await until(() => stepsIn(chat).length === 4);
    });

    it('keeps a step that the reader opened', async () => {
      const parts = reads(4);
      const { chat, set } = await mountRun(parts, { status: 'streaming' });
      await click(one(all(chat, 'ghost-tool')[1], 'button'));
      chat.thread.scrollToEnd();
      set([...parts, text('Fixed.')], 'ready');
      await until(() => stepsIn(chat).length === 1);
      expect(stepsIn(chat)[0]).to.match(/^Read src\/2\.ts .*Tool read_file Input/);
    });

    it('folds nothing under a reader who has scrolled to it', async () => {
      const parts = [...reads(3), text('Now the rest.'), ...[4, 5, 6, 7].map((number) => read(number))];
      const { chat, viewport, set } = await mountRun(parts, { status: 'streaming' }, {}, history(1, 8));
      await until(() => {
        viewport.scrollTop = viewport.scrollHeight - viewport.clientHeight - 60;
        return buttonIn(chat, 'Jump to latest');
      });
      await frames();
      const step = all(chat, 'ghost-tool')[0];
      const { y } = step.getBoundingClientRect();
      set([...parts, read(8), text('Fixed.')], 'ready');
      await until(() => replyText(chat).endsWith('Fixed.'));
      expect(step.getBoundingClientRect().y).to.be.closeTo(y, 1);
    });

    it('opens to its head and tail, and then to the whole, by keyboard', async () => {
      const { chat } = await mountRun([...reads(130), text('Fixed.')]);
      lineOf(chat).focus();
      await key('Enter');
      await until(() => stepsIn(chat).length === 50);
      expect(replyText(chat)).to.include('src/20.ts Done Show all steps Read src/101.ts');
      buttonIn(chat, 'Show all steps').focus();
      await key('Enter');
      await until(() => all(chat, 'ghost-tool').length === 130);
      expect(textIn(focused())).to.equal('Read src/20.ts Done');
    });

    it("gives renderers the owner's messages, and never folds their view of a call", async () => {
      const seen = [];
      const renderers = {
        'tool:chart': ({ message, index }) => (seen.push(message), html`<b>${message.parts[index].toolName}</b>`),
        actions: ({ message }) => (seen.push(message), html`<button>Share</button>`),
      };
      const { host, chat } = await mountRun(
        [read(0), tool('chart', 'output'), ...reads(2), text('Fixed.')],
        {},
        { renderers },
      );
      await shows(chat, '4 steps chart Fixed.');
      await until(() => buttons(chat, 'Share').length === 2);
      expect(host.messages).to.include.members(seen);
    });
  });
}

describe('a run of several messages', () => {
  const run = (first = {}) =>
    [...reads(3), text('Fixed.')].map((part, index) =>
      message(`step-${index}`, 'assistant', [part], index ? {} : first),
    );

  it('has the versions of its first message, and is found by any of them', async () => {
    const messages = [QUESTION, ...run({ versions: { index: 1, count: 2 } }), ...history(1, 40)];
    const { host, chat } = await mountChat({ messages, capabilities: { versions: on } });
    expect(chat.thread.scrollToMessage('step-2')).to.equal(true);
    await press(chat, 'Previous version');
    await until(() => host.calls.length);
    expect(host.calls[0]).to.include({ name: 'version', messageId: 'step-0', index: 0 });
  });

  it('is rated by its last message, and a retried answer has no rating', async () => {
    const messages = [QUESTION, ...run({})];
    const { host, chat } = await mountChat({ messages }, { feedback: true });
    const ratings = record(chat, 'ghost-feedback');
    (await until(() => one(chat, '[part~="down"]'))).click();
    await until(() => one(chat, '.comment') && one(chat, 'ghost-feedback').value === 'down');
    expect(ratings[0]).to.include({ messageId: 'step-3', value: 'down' });
    host.set({ messages: messages.with(-1, message('again', 'assistant', 'Fixed again.')) });
    await until(() => textIn(chat).includes('Fixed again.') && one(chat, 'ghost-feedback')?.value === null);
    expect(all(chat, '.comment')).to.have.length(0);
  });

  it('gives a time only if it has one, and counts on while it works', async () => {
    const { host, chat } = await mountChat({ messages: [QUESTION, ...run({ workTime: { ms: 125_000 } })] });
    await shows(chat, 'Worked for 2 min 5 sec · 3 steps Fixed.');
    host.set({ status: 'streaming', messages: [QUESTION, ...run({ workTime: { ms: 0, since: Date.now() } })] });
    await until(() => /^Working… ([2-9]|\d\d) sec · 3 steps/.test(replyText(chat)));
  });
});

describe('toolViews', () => {
  const open = async (parts, toolViews?) => {
    const { chat } = await mountChat({}, { toolViews });
    const errors = record(chat, 'ghost-error');
    chat.thread.messages = parts.flatMap((part) => [QUESTION, message(part.toolName, 'assistant', [part])]);
    await until(() => stepsIn(chat).length === parts.length && stepsIn(chat).every(Boolean));
    for (const step of all(chat, 'ghost-tool')) one(step, 'button').click();
    return { chat, errors };
  };

  it('draws the standard tools as a terminal, a diff and code', async () => {
    const { chat } = await open([
      tool('bash', 'error', { input: { command: 'npm test' }, error: '\u001b[31mFAIL\u001b[0m\nExit code 1' }),
      tool('edit', 'output', { input: { filePath: 'a.ts', oldString: 'one', newString: 'two' } }),
      tool('write', 'output', { input: { file_path: 'b.md', content: '```\ninner\n```' } }),
    ]);
    expect(await until(() => one(chat, 'ghost-terminal'))).to.include({ command: 'npm test', exitCode: 1 });
    expect(await until(() => one(chat, 'ghost-diff'))).to.include({ path: 'a.ts', oldText: 'one', newText: 'two' });
    await until(() => one(all(chat, 'ghost-tool')[2], 'pre')?.textContent.includes('```\ninner\n```'));
  });

  it('works out no view but a terminal’s until its call is opened', async () => {
    const mapped: string[] = [];
    const map = ({ toolName }) => (mapped.push(toolName), { code: 'SELECT 1', output: 'No', exitCode: 2 });
    const toolViews = { query: { view: 'code', map }, check: { view: 'terminal', map } };
    const parts = [tool('query', 'output'), tool('check', 'output')];
    const { chat } = await mountChat({ messages: [message('reply', 'assistant', parts)] }, { toolViews });
    await until(() => stepsIn(chat)[0] && stepsIn(chat)[1]?.includes('Exit code 2'));
    expect(mapped).not.to.include('query');
    await click(one(one(chat, 'ghost-tool'), 'button'));
    await until(() => stepsIn(chat)[0].includes('SELECT 1'));
  });

  it('reports a mapping that throws once, and shows the plain values', async () => {
    const toolViews = { ship: { label: 'Shipping', view: 'terminal', map: ({ output }) => output.no.such } };
    const { chat, errors } = await open([tool('ship', 'output', { output: 'Arrived' })], toolViews);
    await until(() => /^Shipping Done .*Output Arrived$/.test(stepsIn(chat)[0]));
    chat.toolViews = { ...toolViews };
    await frames();
    expect(errors).to.have.length(1);
  });
});

describe("a thread's plan", () => {
  const todos = (state, ...statuses) =>
    message(`plan-${statuses.join()}`, 'assistant', [
      tool('write_todos', state, {
        input: { todos: statuses.map((status, index) => ({ content: `Task ${index + 1}`, status })) },
      }),
    ]);
  const planOf = (chat) => one(chat, '[part="plan"]');

  it('stays above the composer while it has open items, and belongs to its thread', async () => {
    const messages = [
      QUESTION,
      todos('output', 'completed', 'in_progress'),
      ...history(1, 60),
      todos('error', 'pending'),
    ];
    const { host, chat, viewport } = await mountChat({ messages });
    await until(() => planOf(chat) && textIn(planOf(chat)) === 'Plan 1 of 2 done Task 1 Done Task 2 In progress');
    const { top, bottom } = planOf(chat).getBoundingClientRect();
    expect(top).to.be.at.least(viewport.getBoundingClientRect().bottom - 1);
    expect(bottom).to.be.at.most(chat.composer.getBoundingClientRect().top + 1);
    await click(one(planOf(chat), 'button'));

    host.switchTo('other', [QUESTION]);
    await until(() => !planOf(chat));
    host.switchTo('garden', messages);
    await until(() => planOf(chat) && textIn(planOf(chat)) === 'Plan 1 of 2 done Task 2');
    host.set({ messages: [...messages, todos('output', 'completed', 'cancelled')] });
    await until(() => !planOf(chat));
  });
});

describe('a failure', () => {
  it('shows no escape codes, as a part or as the cause of a failed run', async () => {
    const red = (words) => `\x1b[31m${words}\x1b[0m`;
    const reply = message('reply', 'assistant', [{ type: 'error', message: red('The build broke.') }]);
    const { chat } = await mountChat({
      messages: [reply],
      status: 'error',
      error: { message: red('The disk is full.') },
    });
    await until(() => /The build broke\. .*The disk is full\./.test(textIn(chat)) && !textIn(chat).includes('[31m'));
  });
});
