import { check, checkEqual, checkRefused, mentions } from '../check.js';
import { textOf, type Probe } from '../probe.js';
import type { Scenario } from '../scenario.js';
import { WORDS } from '../script.js';

export async function succeeded(chat: Probe): Promise<void> {
  await chat.idle(
    'the approved call to have its output, and the model to go on',
    () => chat.tool('staging')?.state === 'output' && textOf(chat.replies).includes(WORDS.afterTools),
  );
  check(mentions(chat.tool('staging')?.output, 'Deployed to staging'), "the output to be the tool's");
  checkEqual(chat.tool('staging')?.approval?.state, 'approved', 'the approval');
  checkEqual(chat.snapshot.controller.status, 'ready', 'the status');
}

async function denied(chat: Probe, target = 'staging'): Promise<void> {
  await chat.idle('the call to read as denied and cancelled', () => {
    const tool = chat.tool(target);
    return tool?.state === 'cancelled' && tool.approval?.state === 'denied';
  });
}

export const approvalScenarios: readonly Scenario[] = [
  {
    name: 'approve',
    needs: ['toolApproval'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('tool');
      await chat.decision('staging', true);
      checkEqual(await fixture.executions(key), 0, 'the executions before the decision');
      await chat.decide('staging', true);
      await succeeded(chat);
      checkEqual(chat.parts('tool').length, 1, 'the number of calls shown');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'deny',
    needs: ['toolApproval'],
    async run({ chat, fixture }) {
      const { key, sent } = await chat.send('tool');
      await chat.decide('staging', false);
      await denied(chat);
      await sent;
      await chat.echo();
      await denied(chat);
      checkEqual(await fixture.executions(key), 0, 'the executions');
    },
  },
  {
    name: 'approved and then failed',
    needs: ['toolApproval'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('failing-tool');
      await chat.decide(WORDS.brokenTarget, true);
      await chat.idle('the call to read as failed', () => chat.tool(WORDS.brokenTarget)?.state === 'error');
      const tool = chat.tool(WORDS.brokenTarget);
      checkEqual(tool?.approval?.state, 'approved', 'the approval');
      check(tool?.error, 'the failure to have a message');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'double click',
    needs: ['toolApproval'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('tool');
      const decision = await chat.decision('staging', true);
      const { respondToToolApproval: respond } = chat.snapshot.controller;
      void chat.start(respond(decision));
      await Promise.all([
        checkRefused(respond(decision), ['duplicate', 'stale'], 'a second click'),
        checkRefused(respond({ ...decision, approved: false }), ['duplicate', 'stale'], 'the opposite click'),
      ]);
      await succeeded(chat);
      await checkRefused(respond(decision), ['stale'], 'a click after the result');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'parallel approvals',
    needs: ['toolApproval', 'parallelApprovals'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('two-tools');
      await chat.decision('production', false);
      await chat.decide('staging', true);
      await chat.decide('production', false);
      await chat.until('the approved call to have its output', () => chat.tool('staging')?.state === 'output');
      await denied(chat, 'production');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'reload with an approval pending',
    needs: ['toolApproval', 'reload'],
    async run({ chat, fixture, open, leave }) {
      const { key, prompt } = await chat.send('tool');
      await chat.decision('staging', true);
      const reloaded = await open(await leave(chat));
      await reloaded.decide('staging', true);
      await succeeded(reloaded);
      checkEqual(reloaded.prompts, [prompt], "the user's messages");
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'reload after a denial',
    needs: ['toolApproval', 'reload'],
    async run({ chat, fixture, open, leave }) {
      const { key } = await chat.send('tool');
      await chat.decide('staging', false);
      await denied(chat);
      await denied(await open(await leave(chat)));
      checkEqual(await fixture.executions(key), 0, 'the executions');
    },
  },
  {
    name: 'approval stays in its thread',
    needs: ['toolApproval'],
    async run({ chat, fixture, open, leave }) {
      const { key } = await chat.send('tool');
      const decision = await chat.decision('staging', true);
      const captured = chat.snapshot.controller;
      await leave(chat);
      const other = await open();
      await other.echo();
      await checkRefused(captured.respondToToolApproval(decision), ['stale'], 'a decision from the old view');
      await checkRefused(
        other.snapshot.controller.respondToToolApproval(decision),
        ['stale'],
        "another thread's decision",
      );
      checkEqual(other.parts('tool'), [], 'the calls in the other thread');
      checkEqual(await fixture.executions(key), 0, 'the executions');
    },
  },
  {
    name: 'held decision taken back',
    needs: ['toolApproval', 'parallelApprovals'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('two-tools');
      await chat.decision('production', false);
      const decision = await chat.decision('staging', true);
      await chat.snapshot.controller.respondToToolApproval(decision);
      const { approval } = chat.tool('staging')!;
      if (approval?.unconfirmed?.stage !== 'held') return 'The server takes each decision by itself, so none is held.';
      checkEqual(approval.state, 'pending', 'a held approval');
      await chat.snapshot.controller.takeBack!({ messageId: decision.messageId, requestId: decision.approvalId });
      await chat.decide('production', false);
      await chat.decide('staging', false);
      await denied(chat);
      checkEqual(await fixture.executions(key), 0, 'the executions');
    },
  },
  {
    name: 'two calls with one ID',
    needs: ['toolApproval', 'parallelApprovals', 'repeatedCallIds'],
    uses: ['playsAllSteps'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('same-call-id');
      await chat.decision('production', false);
      await chat.decide('staging', true);
      await chat.decide('production', false);
      await succeeded(chat);
      await denied(chat, 'production');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
];
