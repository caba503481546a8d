import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { awaitsReader, findParts } from '@ghost-ui/core/chat-model';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { createProjector } from '../../runtime/adapter/projector.js';
import { definition } from '../../src/adapters/local/projection.js';
import { Probe } from '../../src/testing/probe.js';

const reply = (...parts): any => ({ id: 'm', actor: 'assistant', parts });
const task = (toolCallId, ...messages): any => ({
  type: 'tool',
  toolCallId,
  toolName: 'task',
  state: 'running',
  agent: toolCallId,
  messages,
});
const asking = (): any => ({
  type: 'tool',
  toolCallId: 'c',
  toolName: 'pay',
  state: 'approval',
  input: { to: 'Ada' },
  approval: { id: 'a', state: 'pending' },
});
const question = (): any => ({
  type: 'input-request',
  requestId: 'q',
  revision: 0,
  prompt: 'Which?',
  state: 'pending',
});

/** The parent, a child and another child's child all ask with the very same IDs. */
async function openAsking(request, respond: any = () => {}, saved = undefined) {
  const received = [];
  const runtime = createLocalRuntime({
    saved,
    async *run({ decisions, answers }) {
      if (decisions.length || answers.length) {
        received.push([...decisions, ...answers]);
        await respond();
        return yield 'Done.';
      }
      yield* [request(), task('left', reply(request())), task('right', reply(task('deep', reply(request()))))];
    },
  });
  onTestFinished(runtime.dispose);
  const chat = new Probe(runtime, 10_000);
  if (!saved) await chat.snapshot.controller.send({ text: 'Go' });
  await chat.until(
    'the end of the run',
    () => chat.replies.length && !/submitted|streaming/.test(chat.snapshot.controller.status),
  );
  const waiting = () => findParts<any>(chat.snapshot.messages, awaitsReader);
  return { runtime, chat, received, waiting };
}

const decisionOn = ({ messageId, path }: any, approved) => ({
  messageId,
  path,
  toolCallId: 'c',
  approvalId: 'a',
  approved,
});
const stages = (chat) => chat.parts('tool').flatMap(({ approval }) => (approval ? [approval.unconfirmed?.stage] : []));

describe('requests with the same IDs', () => {
  test('are each held, taken back and sent by themselves', async () => {
    const { chat, received, waiting } = await openAsking(asking);
    const { controller } = chat.snapshot;
    const [own, left, deep] = waiting();
    expect([own.agent, left.agent, deep.agent]).toEqual([undefined, 'left', 'deep']);

    await controller.respondToToolApproval(decisionOn(deep, true));
    expect(stages(chat)).toEqual([undefined, undefined, 'held']);
    await expect(controller.respondToToolApproval(decisionOn(deep, false))).rejects.toMatchObject({ code: 'stale' });
    await expect(controller.takeBack({ ...left, requestId: 'a' })).rejects.toMatchObject({ code: 'stale' });
    await controller.respondToToolApproval(decisionOn(left, true));
    await controller.takeBack({ ...left, requestId: 'a' });
    expect(stages(chat)).toEqual([undefined, undefined, 'held']);

    await controller.respondToToolApproval(decisionOn(own, true));
    expect(received).toEqual([]);
    await controller.respondToToolApproval(decisionOn(left, false));
    await chat.idle();
    expect(received).toMatchObject([[decisionOn(deep, true), { approved: true }, decisionOn(left, false)]]);
    expect(chat.parts('tool').flatMap(({ approval }) => approval?.state ?? [])).toEqual([
      'approved',
      'denied',
      'approved',
    ]);
  });

  test('take one answer each', async () => {
    const { chat, received, waiting } = await openAsking(question);
    for (const { path, agent = 'own' } of waiting())
      await chat.snapshot.inputRequests.respond({ requestId: 'q', revision: 0, values: { answer: agent }, path });
    await chat.idle();
    expect(received[0]).toHaveLength(3);
    expect(chat.parts('input-request').map(({ values }) => values.answer)).toEqual(['own', 'left', 'deep']);
  });

  test('refuse a path that leads nowhere, other arguments, and a path that is no list', async () => {
    const { chat, waiting } = await openAsking(asking);
    const decide = (more) =>
      chat.snapshot.controller.respondToToolApproval({ ...decisionOn(waiting()[1], true), ...more });
    await expect(decide({ path: [{ messageId: 'm', toolCallId: 'gone' }] })).rejects.toMatchObject({ code: 'stale' });
    await expect(decide({ seen: { toolName: 'pay', input: { to: 'Bob' } } })).rejects.toMatchObject({ code: 'stale' });
    await expect(decide({ path: 'left' })).rejects.toMatchObject({ code: 'invalid' });
    expect(waiting()).toHaveLength(3);
  });

  test('keep an unknown outcome through a reload, and can be sent again', async () => {
    const lose = () => Promise.reject(Object.assign(new Error('Bad gateway'), { code: 'http-502' }));
    const first = await openAsking(asking, lose);
    const asked = first.waiting();
    for (const [index, found] of asked.entries())
      await first.chat.snapshot.controller.respondToToolApproval(decisionOn(found, index !== 1)).catch(() => {});
    await expect.poll(() => stages(first.chat)).toEqual(['unknown', 'unknown', 'unknown']);

    const { chat, received } = await openAsking(asking, undefined, JSON.parse(JSON.stringify(first.runtime.save())));
    expect(chat.parts('tool').flatMap(({ approval }) => approval?.unconfirmed.approved ?? [])).toEqual([
      true,
      false,
      true,
    ]);
    await chat.snapshot.controller.sendAgain({ ...asked[2], requestId: 'a' });
    await expect.poll(() => received[0]?.length).toBe(3);
  });

  test('are cancelled by a new message', async () => {
    const { chat, waiting } = await openAsking(asking);
    const { path } = waiting()[1];
    await chat.snapshot.controller.send({ text: 'Never mind' });
    expect(findParts<any>(chat.snapshot.messages.slice(0, 2), awaitsReader)).toEqual([]);
    await expect(
      chat.snapshot.controller.respondToToolApproval(decisionOn({ messageId: 'm', path }, true)),
    ).rejects.toThrow();
  });
});

describe("a sub-agent's transcript", () => {
  test('drops reasoning unless it is classified, and the prompt', () => {
    const prompt = { id: 'p', actor: 'user', parts: [{ type: 'text', text: 'Find it' }] };
    const thread = [
      reply(task('t', prompt, reply({ type: 'reasoning', text: 'Hm.' }, { type: 'text', text: 'Here.' }))),
    ];
    const typesWith = (options) =>
      findParts(createProjector(definition)(thread, {}, options), () => true).map(({ part }) => part.type);
    expect(typesWith({})).toEqual(['tool', 'text']);
    expect(typesWith({ classifyReasoning: () => 'summary' })).toEqual(['tool', 'reasoning', 'text']);
  });

  test('translates only the records that lead to a token', () => {
    const draft = vi.fn(definition.draft);
    const project = createProjector({ ...definition, draft });
    const said = (id, text) => ({ ...reply({ type: 'text', text }), id });
    const earlier = Array.from({ length: 200 }, (_, index) => said(`e${index}`, 'Earlier'));
    const sibling = task('sibling', ...earlier);
    const threadWith = (text) => [...earlier, reply(sibling, task('t', ...earlier, said('last', text)))];
    const before: any = project(threadWith('One'), { running: true });
    draft.mockClear();
    const after: any = project(threadWith('One two'), { running: true });
    expect(draft).toHaveBeenCalledTimes(2);
    expect(after.at(-1).parts[0]).toBe(before.at(-1).parts[0]);
    expect(after.at(-1).parts[1].messages.at(-1)).toMatchObject({ status: 'streaming', parts: [{ text: 'One two' }] });
  });
});
