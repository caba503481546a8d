// What becomes of a decision or a message whose request fails.

import { awaitsApproval } from '../../../runtime/transcript.js';
import { check, checkEqual } from '../check.js';
import type { ConformanceFixture } from '../fixture.js';
import type { Probe } from '../probe.js';
import type { Scenario } from '../scenario.js';
import { succeeded } from './approvals.js';

const isUnknown = (chat: Probe) => chat.tool('staging')?.approval?.unconfirmed?.stage === 'unknown';
const isAsked = (chat: Probe) => chat.parts('tool').some(awaitsApproval);
const hasOutput = (chat: Probe) => chat.tool('staging')?.state === 'output';

/** Returns a function that fails if Approve and Deny have come back since. */
function watchForAsking(chat: Probe): () => void {
  let asked = false;
  chat.store.subscribe(() => (asked ||= isAsked(chat)));
  return () => check(!asked && !isAsked(chat), 'the approval never to be asked for again');
}

export async function restoreAndReconnect(chat: Probe, fixture: ConformanceFixture): Promise<void> {
  await fixture.restore!();
  const { error, reconnect } = chat.snapshot.controller;
  // A server that has no run to rejoin may answer with an error.
  if (error) await reconnect?.().catch(() => {});
}

async function executed(fixture: ConformanceFixture, key: string): Promise<void> {
  const deadline = Date.now() + (fixture.timeout ?? 30_000);
  while (!(await fixture.executions(key))) {
    check(Date.now() < deadline, 'the backend to run the tool');
    await new Promise((resolve) => setTimeout(resolve, 10));
  }
}

export const deliveryScenarios: readonly Scenario[] = [
  {
    name: 'decision that does not arrive',
    needs: ['toolApproval'],
    uses: ['refuse'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('tool');
      const decision = await chat.decision('staging', true);
      await fixture.refuse!(429);
      await chat.snapshot.controller.respondToToolApproval(decision).then(
        () => chat.until('the failure to be reported', () => chat.snapshot.controller.error),
        () => 'A rejection reports it too.',
      );
      await chat.until('the approval to be pending again', () => isAsked(chat));
      await restoreAndReconnect(chat, fixture);
      await chat.decide('staging', true);
      await succeeded(chat);
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'decision whose connection breaks',
    needs: ['toolApproval', 'connection'],
    async run({ chat, fixture }) {
      const { key } = await chat.send('tool');
      const decision = await chat.decision('staging', true);
      await fixture.cut!();
      await chat.snapshot.controller.respondToToolApproval(decision).catch(() => {});
      // Only a server that keeps the thread can tell that the decision did not arrive.
      await chat.idle('the outcome to read as unknown', () => isUnknown(chat) || (!fixture.save && isAsked(chat)));
      await restoreAndReconnect(chat, fixture);
      if (fixture.save) {
        check(isUnknown(chat), 'the outcome to stay unknown');
        await chat.snapshot.controller.sendAgain!({ messageId: decision.messageId, requestId: decision.approvalId });
      } else await chat.decide('staging', true);
      await succeeded(chat);
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'decision whose response is lost',
    needs: ['toolApproval', 'reload'],
    uses: ['loseNextResponse'],
    async run({ chat, fixture, open, leave }) {
      const { key } = await chat.send('tool');
      const decision = await chat.decision('staging', true);
      await fixture.loseNextResponse!();
      const deciding = chat.snapshot.controller.respondToToolApproval(decision);
      const assertNotAsked = watchForAsking(chat);
      await deciding;
      await executed(fixture, key);
      await chat.idle(
        'the outcome to read as unknown, or the result to show',
        () => isUnknown(chat) || hasOutput(chat),
      );
      assertNotAsked();

      const reloaded = await open(await leave(chat));
      await reloaded.idle('the same after a reload', () => isUnknown(reloaded) || hasOutput(reloaded));
      await reloaded.echo();
      check(isUnknown(reloaded) || hasOutput(reloaded), 'the receipt to outlast the next turn');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'reload straight after a decision',
    needs: ['toolApproval', 'reload'],
    async run({ chat, fixture, open, leave }) {
      const { key } = await chat.send('tool');
      const decision = await chat.decision('staging', true);
      if (!fixture.runsWhileAsking) await chat.idle();
      chat.snapshot.controller.respondToToolApproval(decision).catch(() => {});
      const reloaded = await open(await leave(chat));
      await reloaded.until(
        'the outcome to read as unknown, or the server to tell it',
        () => isUnknown(reloaded) || hasOutput(reloaded) || (!fixture.save && isAsked(reloaded)),
      );
      check((await fixture.executions(key)) <= 1, 'the tool to run at most once');
    },
  },
  {
    name: 'decision from a second tab',
    needs: ['toolApproval', 'reload', 'refusedRepeats'],
    uses: ['refuse'],
    async run({ chat, fixture, open, leave }) {
      const { key } = await chat.send('tool');
      await chat.decision('staging', true);
      if (!fixture.runsWhileAsking) await chat.idle();
      const thread = await leave(chat);
      const [first, second] = [await open(thread), await open(thread)];
      const late = await second.decision('staging', false);
      await first.decide('staging', true);
      await succeeded(first);
      // A server that stores no thread must refuse the repeat itself.
      if (fixture.save) await fixture.refuse!(409);
      await second.snapshot.controller.respondToToolApproval(late).catch(() => {});
      await second.idle(
        'the second tab to read as already decided, or to show the result',
        () => second.tool('staging')?.approval?.unconfirmed?.alreadyDecided ?? hasOutput(second),
      );
      check(second.tool('staging')?.state !== 'cancelled', 'a tool that ran not to read as cancelled');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
  {
    name: 'message that is turned down',
    needs: [],
    uses: ['refuse'],
    async run({ chat, fixture }) {
      const { prompt } = await chat.echo();
      await fixture.refuse!(413);
      const refusal = await chat.snapshot.controller.send({ text: 'echo large' }).catch((error: unknown) => error);
      checkEqual((refusal as { code?: string } | undefined)?.code, 'http-413', 'the code that the send rejects with');
      checkEqual(chat.prompts, [prompt], "the user's messages");
      await restoreAndReconnect(chat, fixture);
      const next = await chat.echo();
      checkEqual(chat.prompts, [prompt, next.prompt], "the user's messages after the next one");
    },
  },
];
