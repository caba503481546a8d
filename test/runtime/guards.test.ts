import { bindApproval } from '@ghost-ui/core/chat-model';
import { describe, expect, test, vi } from 'vitest';
import {
  ANSWER,
  approvalTool,
  asking,
  createHost,
  DECISION,
  deferred,
  FILE,
  OFF,
  ON,
  outcome,
  question,
  text,
} from './host.js';

const COMMANDS = {
  send: ({ controller }) => controller.send({ text: 'Hello' }),
  attachments: ({ controller }) => controller.send({ text: '', attachments: [FILE] }),
  stop: ({ controller }) => controller.stop(),
  retry: ({ controller }) => controller.retry(),
  edit: ({ controller }) => controller.editAndResubmit({ messageId: 'u0', text: 'Better' }),
  toolApproval: ({ controller }) => controller.respondToToolApproval(DECISION),
  clarification: ({ inputRequests }) => inputRequests.respond(ANSWER),
};

describe.for(Object.entries(COMMANDS))('the command behind %s', ([name, command]) => {
  test('dispatches before it returns', async () => {
    const host = createHost();
    const pending = command(host.store.getSnapshot());
    expect(host.dispatches()).toBe(1);
    await expect(pending).resolves.toBeUndefined();
  });

  test.for([
    ['another thread', (host) => host.open('taxes')],
    ['a new revision', (host) => host.open('garden', 1)],
    ['A→B→A at the same revision', (host) => [host.open('taxes'), host.open('garden')]],
    ['an invalid identity and back', (host) => [host.open(''), host.open('garden')]],
  ])('is stale after %s', async ([, replace]) => {
    const host = createHost();
    host.store.subscribe(() => {});
    const captured = host.store.getSnapshot();
    replace(host);
    expect(await outcome(command(captured))).toBe('stale');
    expect(host.dispatches()).toBe(0);
    expect(await outcome(command(host.store.getSnapshot()))).toBe('accepted');
  });

  test('is stale after a switch that no view has seen', async () => {
    const host = createHost();
    const captured = host.store.getSnapshot();
    host.open('taxes');
    expect(await outcome(command(captured))).toBe('stale');
    host.open('garden');
    expect(await outcome(command(captured))).toBe('stale');
    expect(await outcome(command(host.store.getSnapshot()))).toBe('accepted');
  });

  test.for([
    [undefined, 'unsupported'],
    [{ support: 'unknown' }, 'unsupported'],
    [{ support: 'unsupported', available: true }, 'unsupported'],
    [OFF, 'unavailable'],
  ])('under the latest capability %j is %s', async ([capability, code]) => {
    const host = createHost();
    const captured = host.store.getSnapshot();
    host.declare({ [name]: capability });
    expect(await outcome(command(captured))).toBe(code);
    host.declare({ [name]: { ...capability, reason: 'Ask an admin.' } });
    await expect(command(captured)).rejects.toThrow('Ask an admin.');
    expect(host.dispatches()).toBe(0);
  });

  test('is unavailable from a server snapshot', async () => {
    const host = createHost();
    expect(await outcome(command(host.store.getServerSnapshot()))).toBe('unavailable');
    expect(host.dispatches()).toBe(0);
  });

  test("is a duplicate while pending, and free again after the owner's own error", async () => {
    const host = createHost();
    const { promise, reject } = deferred();
    const owned = ['send', 'upload', 'stop', 'retry', 'editAndResubmit', 'respondToToolApproval', 'respond'];
    for (const key of owned) host[key].mockReturnValueOnce(promise);
    const first = outcome(command(host.store.getSnapshot()));
    expect(await outcome(command(host.store.getSnapshot()))).toBe('duplicate');
    const failure = new Error('Offline');
    reject(failure);
    expect(await first).toBe(failure);
    expect(await outcome(command(host.store.getSnapshot()))).toBe('accepted');
  });
});

test('the first failing check gives the code', async () => {
  const host = createHost();
  host.send.mockReturnValue(deferred().promise);
  const captured = host.controller();
  host.open('taxes');
  const turn = deferred();
  host.send.mockReturnValue(turn.promise);
  const sending = host.controller().send({ text: 'Holds the lock' });
  host.declare({ edit: { support: 'unsupported' } });
  const edit = (controller, messageId, text) => outcome(controller.editAndResubmit({ messageId, text }));

  // Each step mends one fault and leaves all the later ones.
  expect(await edit(captured, 'gone', ' ')).toBe('stale');
  expect(await edit(host.controller(), 'gone', ' ')).toBe('unsupported');
  host.declare({ edit: OFF });
  expect(await edit(host.controller(), 'gone', ' ')).toBe('invalid');
  expect(await edit(host.controller(), 'gone', 'Better')).toBe('stale');
  expect(await edit(host.controller(), 'u0', 'Better')).toBe('duplicate');
  turn.resolve();
  await sending;
  expect(await edit(host.controller(), 'u0', 'Better')).toBe('unavailable');
  host.declare({ edit: ON });
  expect(await edit(host.controller(), 'u0', 'Better')).toBe('accepted');
});

describe('turns', () => {
  test.for([undefined, {}, { text: '' }, { text: ' \n\t' }, { text: 4 }])('refuse to send %j', async (submission) => {
    expect(await outcome(createHost().controller().send(submission))).toBe('invalid');
  });

  test('pass text on as typed, to the latest controller, as a method', async () => {
    const host = createHost();
    const captured = host.controller();
    const send = vi.fn();
    host.control({ send });
    await captured.send({ text: '  Hello\n' });
    expect(send).toHaveBeenCalledWith({ text: '  Hello\n', attachments: [] });
    expect(send.mock.contexts[0]).toBe(host.source.getSnapshot().controller);
    expect(host.send).not.toHaveBeenCalled();
  });

  test('check an edit against the latest history', async () => {
    const host = createHost();
    const captured = host.controller();
    host.publish({ messages: [null, text('u9', 'user'), text('a9', 'assistant')] });
    const edit = (messageId) => outcome(captured.editAndResubmit({ messageId, text: 'Better' }));
    expect([await edit('u0'), await edit('a9'), await edit('u9')]).toEqual(['stale', 'invalid', 'accepted']);
  });

  test('retry an older message only under the target "message"', async () => {
    const host = createHost({ messages: [...asking(), text('note', 'system')] });
    const retry = (messageId) => outcome(host.controller().retry({ messageId }));
    expect([await retry('a0'), await retry('a1')]).toEqual(['stale', 'accepted']);
    host.declare({ retry: { ...ON, target: 'message' } });
    expect([await retry('a0'), await retry('gone')]).toEqual(['accepted', 'stale']);
    host.publish({ messages: [] });
    expect(await retry(undefined)).toBe('stale');
  });

  test('share one lock, for which stop, decisions and answers never wait', async () => {
    const host = createHost();
    host.send.mockReturnValue(deferred().promise);
    void host.controller().send({ text: 'Hello' });
    const run = (name) => outcome(COMMANDS[name](host.store.getSnapshot()));
    for (const name of ['attachments', 'retry', 'edit']) expect(await run(name)).toBe('duplicate');
    for (const name of ['stop', 'toolApproval', 'clarification']) expect(await run(name)).toBe('accepted');
  });

  test('are not revoked when streaming starts', async () => {
    const host = createHost();
    host.send.mockImplementation(async () => {
      host.control({ status: 'streaming' });
      host.declare({ send: OFF });
    });
    expect(await outcome(host.controller().send({ text: 'Hello' }))).toBe('accepted');
  });

  test('reject, and do not throw, when the owner throws at once', async () => {
    const host = createHost();
    host.send.mockImplementationOnce(() => JSON.parse('{'));
    await expect(host.controller().send({ text: 'Hello' })).rejects.toBeInstanceOf(SyntaxError);
    expect(await outcome(host.controller().send({ text: 'Hello' }))).toBe('accepted');
  });

  test("leave a new thread's lock alone when an old one settles", async () => {
    const host = createHost();
    const old = deferred();
    host.send.mockReturnValueOnce(old.promise).mockReturnValueOnce(deferred().promise);
    const first = host.controller().send({ text: 'In garden' });
    host.open('taxes');
    void host.controller().send({ text: 'In taxes' });
    old.resolve();
    await first;
    expect(await outcome(host.controller().send({ text: 'Again' }))).toBe('duplicate');
    expect(host.send).toHaveBeenCalledTimes(2);
  });

  test('show a stop or an approval only when the owner does', async () => {
    const host = createHost();
    host.control({ status: 'streaming' });
    const before = host.store.getSnapshot();
    await before.controller.stop();
    await before.controller.respondToToolApproval(DECISION);
    expect(host.store.getSnapshot()).toBe(before);
  });

  test('reconnect only while the owner offers it, and only in their own thread', async () => {
    const host = createHost();
    const { reconnect } = host.controller();
    expect(await outcome(reconnect())).toBe('accepted');
    host.control({ reconnect: undefined });
    expect(await outcome(reconnect())).toBe('unsupported');
    host.open('taxes');
    expect(await outcome(reconnect())).toBe('stale');
  });
});

function throughStore() {
  const host = createHost();
  host.store.subscribe(() => {});
  const { respondToToolApproval: decide } = host.controller();
  return { decide, sent: host.respondToToolApproval, show: (parts) => host.publish({ messages: asking(parts) }) };
}

function throughBinding() {
  let messages = asking();
  const sent = vi.fn();
  const decide = bindApproval({ getCurrent: () => messages, respond: sent });
  return { decide, sent, show: (parts) => (messages = asking(parts)) };
}

describe.for([
  ['a store', throughStore],
  ['bindApproval', throughBinding],
])('a decision through %s', ([, connect]) => {
  test('is sent once, whichever way the later ones go, though its promise has resolved', async () => {
    const { decide, sent, show } = connect();
    await decide({ ...DECISION, reason: 'Fine' });
    expect(await outcome(decide(DECISION))).toBe('duplicate');
    show([approvalTool()]);
    expect(await outcome(decide({ ...DECISION, approved: false }))).toBe('duplicate');
    expect(sent.mock.calls).toEqual([[{ ...DECISION, reason: 'Fine' }]]);
  });

  test.for([
    ['approved', [approvalTool({ state: 'approved' })]],
    ['denied', [approvalTool({ state: 'denied' })]],
    ['cancelled', [approvalTool({}, { state: 'cancelled' })]],
    ['asked again under a new ID', [approvalTool({ id: 'second' })]],
    ['for another call', [approvalTool({}, { toolCallId: 'other' })]],
    ['gone', [null]],
  ])('is stale once the request is %s', async ([, parts]) => {
    const { decide, sent, show } = connect();
    show(parts);
    expect(await outcome(decide(DECISION))).toBe('stale');
    expect(sent).not.toHaveBeenCalled();
  });

  test('must name the message, and say yes or no', async () => {
    const { decide } = connect();
    expect(await outcome(decide({ ...DECISION, messageId: 'a0' }))).toBe('stale');
    expect(await outcome(decide({ ...DECISION, approved: 'false' }))).toBe('invalid');
    expect(await outcome(decide(undefined))).toBe('invalid');
  });

  test.for(['pending', 'approved'])('is invalid for an automatic approval that is %s', async (state) => {
    const { decide, show } = connect();
    show([approvalTool({ automatic: true, state })]);
    expect(await outcome(decide(DECISION))).toBe('invalid');
  });

  test('takes only a choice that is offered, with its own meaning', async () => {
    const { decide, show } = connect();
    show([approvalTool({ choices: [{ id: 'always', label: 'Always allow' }] })]);
    expect(await outcome(decide({ ...DECISION, choiceId: 'never' }))).toBe('invalid');
    expect(await outcome(decide({ ...DECISION, choiceId: 'always', approved: false }))).toBe('invalid');
    expect(await outcome(decide({ ...DECISION, choiceId: 'always' }))).toBe('accepted');
  });

  test('changes only editable arguments, and only when it approves', async () => {
    const { decide, show } = connect();
    show([approvalTool()]);
    expect(await outcome(decide({ ...DECISION, input: { amount: 1 } }))).toBe('invalid');
    show([approvalTool({ editable: ['amount'] })]);
    for (const wrong of [
      { input: { amount: 1, payee: 'Eve' } },
      { input: { amount: 1 }, approved: false },
      { input: null },
      { input: 1 },
    ]) {
      expect(await outcome(decide({ ...DECISION, ...wrong }))).toBe('invalid');
    }
    expect(await outcome(decide({ ...DECISION, input: { amount: 1 } }))).toBe('accepted');
  });

  test('does not hold up a parallel one', async () => {
    const { decide, show } = connect();
    show([approvalTool(), approvalTool({ id: 'second' }, { toolCallId: 'other' })]);
    await decide(DECISION);
    expect(await outcome(decide({ ...DECISION, toolCallId: 'other', approvalId: 'second' }))).toBe('accepted');
  });

  test("can be made again after the owner asks again, and a late failure leaves the new one's lock", async () => {
    const { decide, sent, show } = connect();
    const late = deferred();
    sent.mockReturnValueOnce(late.promise);
    const first = outcome(decide(DECISION));
    show([approvalTool({ state: 'approved' })]);
    expect(await outcome(decide(DECISION))).toBe('stale');
    show([approvalTool()]);
    expect(await outcome(decide(DECISION))).toBe('accepted');
    late.reject(new Error('Timed out'));
    await first;
    expect(await outcome(decide(DECISION))).toBe('duplicate');
  });
});

describe('an answer', () => {
  test('is taken once for each revision of its request', async () => {
    const host = createHost();
    const { respond } = host.store.getSnapshot().inputRequests;
    await respond(ANSWER);
    expect(await outcome(respond({ ...ANSWER, values: { answer: 'Tuesday' } }))).toBe('duplicate');
    host.publish({ messages: [...asking(), { id: 'a2', actor: 'assistant', parts: [question({ revision: 2 })] }] });
    expect(await outcome(respond(ANSWER))).toBe('stale');
    expect(await outcome(respond({ ...ANSWER, revision: 2 }))).toBe('accepted');
    host.publish({ messages: asking([question({ revision: 3, state: 'answered' })]) });
    expect(await outcome(respond({ ...ANSWER, revision: 3 }))).toBe('stale');
    expect(host.respond.mock.calls.map(([{ revision }]) => revision)).toEqual([1, 2]);
  });

  test.for([{ revision: -1 }, { revision: 1.5 }, { values: undefined }])('is invalid with %j', async (change) => {
    const { respond } = createHost().store.getSnapshot().inputRequests;
    expect(await outcome(respond({ ...ANSWER, ...change }))).toBe('invalid');
  });
});

describe('attachments', () => {
  test('are refused, not dropped, without a converter', async () => {
    const host = createHost({ attachments: undefined, capabilities: { send: ON } });
    expect(await outcome(host.controller().send({ text: 'Sum this up', attachments: [FILE] }))).toBe('unsupported');
    expect(host.dispatches()).toBe(0);
  });

  test.for(['pending', 'failed', 'cancelled'])('are refused while one is %s', async (status) => {
    const attachments = [FILE, { ...FILE, id: 'f2', status }];
    expect(await outcome(createHost().controller().send({ text: 'Sum this up', attachments }))).toBe('invalid');
  });

  test('go to the converter alone, with their IDs', async () => {
    const host = createHost();
    await host.controller().send({ text: 'Sum this up', attachments: [FILE] });
    expect(host.upload.mock.calls[0][0]).toEqual({ text: 'Sum this up', attachments: [FILE] });
    expect(host.send).not.toHaveBeenCalled();
  });

  test('cannot cross into another thread while they are prepared', async () => {
    const host = createHost();
    host.store.subscribe(() => {});
    await host.controller().send({ text: '', attachments: [FILE] });
    const { assertCurrent, signal } = host.upload.mock.calls[0][1];
    host.control({ status: 'streaming' });
    expect(assertCurrent).not.toThrow();
    expect(signal.aborted).toBe(false);
    host.open('taxes');
    expect(signal.aborted).toBe(true);
    host.open('garden');
    expect(assertCurrent).toThrow(expect.objectContaining({ code: 'stale' }));
  });
});
