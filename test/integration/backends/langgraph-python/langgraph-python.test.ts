import { createLangGraphRuntime } from '@ghost-ui/core/adapters/langgraph';
import { afterAll, beforeAll, describe, expect, onTestFinished, test } from 'vitest';
import { Probe, textOf } from '../support/conformance.js';
import { startServer } from './server.js';

let server;
beforeAll(async () => void (server = await startServer()), 120_000);
afterAll(() => server?.close());

function open(options = {}) {
  const runtime = createLangGraphRuntime({ url: server.url, classifyReasoning: () => 'summary', ...options });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime, 15_000);
  /** Every text that the assistant has had on screen. */
  const shown = new Set<string>();
  runtime.subscribe(() => shown.add(textOf(chat.replies)));
  const question = (words) =>
    chat.until(words, () =>
      chat.parts('input-request').find(({ prompt, state }) => state === 'pending' && prompt.includes(words)),
    );
  return {
    chat,
    shown,
    question,
    texts: () => chat.snapshot.messages.map((message) => textOf([message])),
    async say(text, more = {}) {
      await chat.snapshot.controller.send({ text, ...more });
      await chat.idle();
    },
    async answer(words, answer) {
      const { requestId, revision } = await question(words);
      await chat.idle();
      await chat.snapshot.inputRequests!.respond({ requestId, revision, values: { answer } });
    },
    async decide(order, approved, more = {}) {
      await chat.snapshot.controller.respondToToolApproval({ ...(await chat.decision(order, approved)), ...more });
      await chat.idle('the reply', () => textOf(chat.replies).startsWith('Heard'));
    },
    async reload() {
      const opened = open({ ...options, threadId: runtime.getSnapshot().identity.threadId });
      runtime.dispose();
      await opened.chat.idle('the thread to load', () => opened.chat.snapshot.messages.length);
      return opened;
    },
  };
}

describe('a task that asks again', () => {
  test('in a node is asked until the answer is valid, also after a reload', async () => {
    const first = open({ assistantId: 'age' });
    await first.say('Hi');
    await first.answer('Your age?', 'ten');
    await first.question('Digits only');
    const second = await first.reload();
    await second.answer('Digits only', '10');
    await second.chat.finished('You are 10.');
  });

  test('in a tool gets both answers', async () => {
    const { say, answer, chat } = open();
    await say('interview me');
    await answer('Name?', 'Ada');
    await answer('City?', 'Porto');
    await chat.finished('Heard: Ada from Porto');
  });

  test('in another agent gets a decision on each call', async () => {
    const { say, answer, chat } = open();
    await say('delegate refund A7 B8');
    await answer('A7', 'approve');
    await answer('B8', 'reject');
    await chat.idle('the reply', () => textOf(chat.replies).includes('Refunded 900 for A7. User rejected'));
  });

  test('is not one that failed after its answer, since that would not heed another', async () => {
    const first = open();
    await first.say('delegate refund broken');
    await first.answer('broken', 'approve');
    await first.chat.until('the failure', () => first.chat.snapshot.controller.error);
    const { chat, say } = await first.reload();
    expect(chat.parts('input-request').map(({ state }) => state)).toEqual(['answered']);
    expect(chat.snapshot.controller.error!.message).toContain('The bank is down.');
    await say('next');
    await chat.finished('Echo next');
  });
});

describe('an approval', () => {
  test('has its description, and runs the tool with the edited arguments', async () => {
    const first = open();
    await first.say('refund A7');
    expect(first.chat.tool('A7')!.approval).toMatchObject({
      description: 'This cannot be undone.',
      editable: ['order', 'amount'],
    });
    await first.decide('A7', true, { input: { amount: 90 } });
    const receipt = { input: { order: 'A7', amount: 90 }, output: 'Refunded 90 for A7.' };
    expect(first.chat.tool('A7')).toMatchObject({ ...receipt, approval: { state: 'approved' } });
    expect((await first.reload()).chat.tool('A7')).toMatchObject(receipt);
  });

  test.for([undefined, 'Too much.'])('that was denied with the reason %s reads so after a reload', async (reason) => {
    const first = open();
    await first.say('refund A7');
    await first.decide('A7', false, { reason });
    const { state, approval } = (await first.reload()).chat.tool('A7')!;
    expect([state, approval?.state, approval?.reason]).toEqual(['cancelled', 'denied', reason]);
  });
});

describe.for(['agent', 'standard'])('the content of the graph %s', (assistantId) => {
  const PAGE = 'https://example.com/tower';
  const usage = { inputTokens: 30, outputTokens: 12, reasoningTokens: 5, contextTokens: 42 };
  const outline = ({ parts }) =>
    parts.map((part) =>
      part.type === 'text' ? part.text : `${part.type} ${part.text ?? part.toolName ?? part.sourceId ?? part.url}`,
    );

  async function replyTo(prompt) {
    const { say, chat, shown } = open({ assistantId });
    await say(prompt);
    return { ...chat.replies[0], shown: [...shown] };
  }

  test("joins Anthropic's blocks, and has its search and each source once", async () => {
    const reply = await replyTo('anthropic');
    expect(reply.parts.filter(({ type }) => type === 'source')).toMatchObject([{ url: PAGE, title: 'The tower' }]);
    expect(outline(reply).filter((line) => !line.startsWith('source'))).toEqual([
      'reasoning Hm.',
      'tool web_search',
      'Facts:\n- 330 m tall',
      `citation ${PAGE}`,
      '\n- In Paris',
      `citation ${PAGE}`,
    ]);
    expect(reply).toMatchObject({ usage, ending: 'length' });
    expect(reply.parts[1]).toMatchObject({ state: 'output', input: { query: 'tower' } });
  });

  test("has OpenAI's summary, hosted tools, picture and citation", async () => {
    const reply = await replyTo('openai');
    expect(outline(reply).filter((line) => line !== 'tool image_generation')).toEqual([
      'reasoning Hm.',
      'tool web_search',
      'file data:image/webp;base64,aGk=',
      '🗼 It is 330 m. ',
      `citation ${PAGE}`,
      `source ${PAGE}`,
    ]);
    expect(reply.parts[1]).toMatchObject({ state: 'output', input: { query: 'tower' } });
  });

  test("has Gemini's answer after its thinking, with its grounding", async () => {
    const reply = await replyTo('gemini');
    expect(outline(reply)).toEqual(['reasoning Hm.', 'Höhe: 330 m.', `citation ${PAGE}`, ' Paris.', `source ${PAGE}`]);
    expect(reply.shown.filter((text) => !'Höhe: 330 m. Paris.'.startsWith(text))).toEqual([]);
  });

  test('has files with their content', async () => {
    expect((await replyTo('files')).parts).toMatchObject([
      { type: 'file', mediaType: 'image/png', url: 'data:image/png;base64,aGk=' },
      { type: 'file', mediaType: 'application/pdf', url: 'data:application/pdf;base64,aGk=', name: 'a.pdf' },
    ]);
  });

  test('keeps thoughts out of the text, and fails with its finish reason', async () => {
    const reply = await replyTo('thinks');
    expect(reply).toMatchObject({
      ending: 'failed',
      parts: [{ type: 'reasoning' }, { text: 'Hello.' }, { type: 'error' }],
    });
    expect(reply.shown.join()).not.toMatch(/<|Hm/);
  });
});

test('sends files that LangChain can give to a provider', async () => {
  const first = open({ inlineFiles: true });
  const file = (name, mediaType) => ({ id: name, name, mediaType, status: 'ready', file: new File(['hi'], name) });
  await first.say('look', { attachments: [file('a.png', 'image/png'), file('a.pdf', 'application/pdf')] });
  expect(JSON.parse(textOf(first.chat.replies))).toEqual([
    { type: 'text', text: 'look' },
    { type: 'image_url', image_url: { url: 'data:image/png;base64,aGk=' } },
    { type: 'file', file: { file_data: 'data:application/pdf;base64,aGk=', filename: 'a.pdf' } },
  ]);
  expect((await first.reload()).chat.parts('file')).toMatchObject([
    { name: 'a.png', url: 'data:image/png;base64,aGk=' },
    { name: 'a.pdf', mediaType: 'application/pdf' },
  ]);
});

test("shows a middleware's summary as neither the user's nor the assistant's", async () => {
  const { say, chat, shown, texts } = open({ assistantId: 'summary' });
  for (const word of ['one', 'two', 'three']) await say(word);
  expect(chat.snapshot.messages.map(({ actor }) => actor)).toEqual(['system', 'user', 'assistant']);
  expect(texts()).toEqual([expect.stringContaining('They counted.'), 'three', 'Echo three']);
  expect([...shown].join()).not.toContain('They counted.');
});

test('edits a message that is more than a page of history back, and keeps the old version', async () => {
  const first = open();
  for (let turn = 0; turn < 14; turn++) await first.say(`turn${turn}`);
  const { chat, texts } = await first.reload();
  await chat.snapshot.controller.editAndResubmit({ messageId: chat.snapshot.messages[0].id, text: 'anew' });
  await chat.idle('the versions', () => texts().join() === 'anew,Echo anew' && chat.snapshot.messages[0].versions);
  await chat.snapshot.controller.selectVersion({ messageId: chat.snapshot.messages[0].id, index: 0 });
  expect(texts().at(-1)).toBe('Echo turn13');
});

test('retries a reply, and asks for an approval in the new version', async () => {
  const { say, chat, decide } = open();
  await say('refund A7');
  await decide('A7', false);
  await chat.snapshot.controller.retry({ messageId: chat.replies[0].id });
  await decide('A7', true);
  expect(textOf(chat.replies)).toBe('Heard: Refunded 900 for A7.');
});
