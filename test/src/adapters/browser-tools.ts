import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { MISSING_RESULT } from '../../../runtime/adapter/tools.js';
import { Probe, textOf } from '../../../src/testing/probe.js';
import { deferred } from '../../runtime/host.js';

const PARAMETERS = { type: 'object', properties: { to: { type: 'string' } } };
const call = (name, input = { to: 'alice' }, id = `call-${name}`) => ({ id, name, input });

/**
 * The tests of the `tools` option, for any adapter. `createRuntime({ model, ...options })` makes its runtime over a backend
 * that calls `model({ tools, results })` for each request, with the tools' definitions and the text of each result in the
 * history. That returns the calls to make, each `{ id, name, input }`, or a text to say. If it throws, the request gets a 503.
 */
export function describeBrowserTools(adapterName, createRuntime, { keepsToolResults = true } = {}) {
  function open(replies, tools, options = {}, requests = []) {
    function model(request) {
      requests.push(request);
      const reply = replies.shift() ?? 'Done.';
      if (reply instanceof Error) throw reply;
      return reply;
    }
    const created = Promise.resolve(createRuntime({ model, tools, ...options }));
    onTestFinished(async () => (await created).dispose());
    return created.then((runtime) => {
      const chat = new Probe(runtime, 10_000);
      const controller = () => chat.snapshot.controller;
      return {
        chat,
        requests,
        controller,
        reload: () => open(replies, tools, { saved: JSON.parse(JSON.stringify(runtime.save())) }, requests),
        send: (text = 'Go') => controller().send({ text }),
        async decide(name, approved, reason?) {
          const isAsked = (part) => part.toolName === name && part.state === 'approval';
          const { toolCallId, approval } = await chat.until('the card', () => chat.parts('tool').find(isAsked));
          const messageId = chat.replies.findLast(({ parts }) => parts.some(isAsked)).id;
          await controller().respondToToolApproval({
            messageId,
            toolCallId,
            approvalId: approval.id,
            approved,
            reason,
          });
        },
        done: () => chat.until('the answer', () => textOf(chat.replies) === 'Done.' && controller().status === 'ready'),
      };
    });
  }

  const payTool = (more = {}) => ({
    description: 'Pays.',
    parameters: PARAMETERS,
    execute: vi.fn(() => 'paid'),
    ...more,
  });

  describe(`browser tools on ${adapterName}`, () => {
    test('a call runs once, the model gets its result, and the thread is busy throughout', async () => {
      const pay = payTool();
      const { chat, requests, send, done, reload } = await open([[call('pay')]], { pay });
      const statuses = [];
      chat.store.subscribe(() => statuses.push(chat.snapshot.controller.status));
      await send();
      await done();
      expect(requests[0].tools).toEqual([{ name: 'pay', description: 'Pays.', parameters: PARAMETERS }]);
      expect(requests.map(({ results }) => results)).toEqual([[], [expect.stringContaining('paid')]]);
      expect(chat.parts('tool')).toMatchObject([{ state: 'output', output: 'paid', input: { to: 'alice' } }]);
      expect(statuses.slice(statuses.indexOf('ready'))).not.toContain('streaming');

      const reloaded = await reload();
      await reloaded.send('More');
      await reloaded.done();
      expect(pay.execute.mock.calls).toMatchObject([[{ to: 'alice' }, { toolCallId: 'call-pay' }]]);
    });

    test('a repeated call ID is another call', async () => {
      const pay = payTool({ execute: vi.fn(({ to }) => `paid ${to}`) });
      const { chat, send, done } = await open([[call('pay')], [call('pay', { to: 'bob' })]], { pay });
      await send();
      await done();
      expect(chat.parts('tool').map(({ output }) => output)).toEqual(['paid alice', 'paid bob']);
    });

    test('what a tool throws is its error, and the reply goes on', async () => {
      const pay = payTool({ execute: () => Promise.reject(new Error('No funds')) });
      const { chat, requests, send, done } = await open([[call('pay')]], { pay });
      await send();
      await done();
      expect(chat.parts('tool')).toMatchObject([{ state: 'error', error: 'No funds' }]);
      expect(requests[1].results).toEqual([expect.stringContaining('No funds')]);
    });

    test('an approval survives a reload, and the results of a step are sent together', async () => {
      const [look, pay] = [payTool({ execute: vi.fn(() => 'looked') }), payTool({ needsApproval: true })];
      const first = await open([[call('look'), call('pay')]], { look, pay });
      await first.send();
      await first.chat.until('the result', () => first.chat.parts('tool')[0]?.output);
      await first.chat.idle();
      const { requests, decide, done } = await first.reload();
      expect([requests.length, pay.execute.mock.calls.length]).toEqual([1, 0]);
      await decide('pay', true);
      await done();
      expect(requests[1].results).toEqual([expect.stringContaining('looked'), expect.stringContaining('paid')]);
      expect([look.execute.mock.calls.length, pay.execute.mock.calls.length]).toEqual([1, 1]);
    });

    test('a denied call does not run, and the model gets the reason', async () => {
      const pay = payTool({ needsApproval: ({ to }) => to === 'alice' });
      const { chat, requests, send, decide, done } = await open([[call('pay')]], { pay });
      await send();
      await decide('pay', false, 'Too much');
      await done();
      expect(pay.execute).not.toHaveBeenCalled();
      expect(chat.parts('tool')).toMatchObject([{ state: 'cancelled', approval: { state: 'denied' } }]);
      expect(requests[1].results).toEqual([expect.stringMatching(/denied.*Too much/)]);
    });

    test('a new message takes back a held approval, and delivers a held denial', async () => {
      const tools = Object.fromEntries(['a', 'b', 'c'].map((name) => [name, payTool({ needsApproval: true })]));
      const { requests, send, decide, done } = await open([[call('a'), call('b'), call('c')]], tools);
      await send();
      await decide('a', true);
      await decide('b', false);
      await send('Never mind');
      await done();
      const { undecided, denied } = MISSING_RESULT;
      const told = requests[1].results.map((result) => [undecided, denied].find((text) => result.includes(text)));
      expect(told.toSorted()).toEqual([undecided, denied, undecided].toSorted());
      expect(tools.a.execute).not.toHaveBeenCalled();
    });

    test('a tool with no execute asks the reader, also after a reload', async () => {
      const asking = call('ask', { question: 'Which colour?', options: ['red', 'blue'] });
      const first = await open([[asking]], { ask: { description: 'Asks.' } });
      await first.send();
      await first.chat.until('the question', () => first.chat.parts('input-request').length);
      const { chat, requests, done } = await first.reload();
      const [{ requestId, revision, prompt, fields }] = chat.parts('input-request');
      expect([prompt, fields[0].options]).toEqual(['Which colour?', [{ value: 'red' }, { value: 'blue' }]]);
      await chat.snapshot.inputRequests.respond({ requestId, revision, values: { answer: 'blue' } });
      await done();
      expect(requests[1].results).toEqual([expect.stringContaining('blue')]);
      expect(chat.parts('input-request')).toMatchObject([{ state: 'answered', values: { answer: 'blue' } }]);
    });

    test.for(['Stop', 'a reload'])('a call that %s cuts off does not run again, and may have run', async (cut) => {
      const work = deferred();
      const pay = payTool({ execute: vi.fn(() => work.promise) });
      let thread = await open([[call('pay')]], { pay });
      await thread.send();
      await vi.waitFor(() => expect(pay.execute).toHaveBeenCalled(), 10_000);
      expect([thread.controller().status, thread.chat.parts('tool')[0].state]).toEqual(['streaming', 'running']);
      if (cut === 'Stop') await thread.controller().stop();
      else thread = await thread.reload();
      expect(pay.execute.mock.calls[0][1].signal.aborted).toBe(cut === 'Stop');
      await thread.send('And?');
      await thread.done();
      expect(thread.requests[1].results).toEqual([expect.stringContaining(MISSING_RESULT.unknown)]);
      expect(pay.execute).toHaveBeenCalledOnce();
    });

    test('an approved call that a reload cut off runs again only when the reader sends it again', async () => {
      const pay = payTool({ needsApproval: true });
      pay.execute.mockReturnValueOnce(deferred().promise);
      const first = await open([[call('pay')]], { pay });
      await first.send();
      await first.decide('pay', true);
      await vi.waitFor(() => expect(pay.execute).toHaveBeenCalled(), 10_000);
      const { chat, controller, done } = await first.reload();
      const [{ approval }] = chat.parts('tool');
      expect(approval.unconfirmed).toMatchObject({ stage: 'unknown', repeatable: true });
      await controller().sendAgain({ messageId: chat.replies[0].id, requestId: approval.id });
      await done();
      expect(pay.execute).toHaveBeenCalledTimes(2);
    });

    test.runIf(keepsToolResults)('Retry goes on from a result that could not be delivered', async () => {
      const pay = payTool();
      const { chat, requests, controller, send, done } = await open([[call('pay')], new Error('Busy')], { pay });
      await send();
      await chat.until('the failure', () => controller().error);
      await controller().retry();
      await done();
      expect(requests.at(-1).results).toEqual([expect.stringContaining('paid')]);
      expect([pay.execute.mock.calls.length, chat.parts('tool').length]).toEqual([1, 1]);
    });

    test('a model that never stops calling is stopped', async () => {
      const replies = Array.from({ length: 9 }, (_, index) => [call('pay', {}, `call-${index}`)]);
      const { chat, requests, controller, send } = await open(replies, { pay: payTool() }, { maxToolSteps: 3 });
      await send();
      expect(await chat.until('the failure', () => controller().error)).toMatchObject({ code: 'too-many-steps' });
      expect(requests).toHaveLength(4);
    });
  });
}
