import { check, checkEqual, checkRefused } from '../check.js';
import { textOf, type Probe } from '../probe.js';
import type { Scenario } from '../scenario.js';
import { WORDS } from '../script.js';

const WHOLE_REPLY = WORDS.beforeHold + WORDS.afterHold;

function disconnected(chat: Probe): Promise<unknown> {
  return chat.until('status error with the code disconnected, and the reply marked as an error', () => {
    const { status, error } = chat.snapshot.controller;
    return status === 'error' && error?.code === 'disconnected' && chat.replies.some((m) => m.status === 'error');
  });
}

export const recoveryScenarios: readonly Scenario[] = [
  {
    name: 'server killed mid-stream',
    needs: ['connection'],
    async run({ chat, fixture }) {
      const { key, prompt, sent } = await chat.hold();
      await fixture.cut!();
      await disconnected(chat);
      await sent;
      check(textOf(chat.replies).includes(WORDS.beforeHold.trimEnd()), 'the text so far to be kept');
      checkEqual(chat.prompts, [prompt], "the user's messages");
      if (!fixture.lacks?.reconnect) return;

      check(!chat.snapshot.controller.reconnect, 'no reconnect command, as the fixture declares that there is none');
      await fixture.restore!();
      await fixture.release(key);
      await chat.available('retry');
      void chat.start(chat.snapshot.controller.retry());
      await chat.finished(WHOLE_REPLY);
      checkEqual(chat.prompts, [prompt], "the user's messages after a retry");
    },
  },
  {
    name: 'reconnect with no duplicate',
    needs: ['connection', 'reconnect'],
    async run({ chat, fixture }) {
      const { key, prompt } = await chat.hold();
      await fixture.cut!();
      await disconnected(chat);
      const { reconnect } = chat.snapshot.controller;
      check(reconnect, 'a reconnect command');
      await fixture.release(key);
      await fixture.restore!();
      // The client may have found its own way back already.
      if (chat.snapshot.controller.error) void chat.start(reconnect());
      await chat.finished(WHOLE_REPLY);
      checkEqual(chat.prompts, [prompt], "the user's messages");
    },
  },
  {
    name: 'run rejoined by itself',
    needs: ['connection', 'reconnect'],
    async run({ chat, fixture }) {
      const { key } = await chat.hold();
      await fixture.cut!();
      await disconnected(chat);
      if (!chat.snapshot.controller.reconnecting) return 'The runtime waits for the reader to reconnect.';
      await fixture.restore!();
      await fixture.release(key);
      await chat.finished(WHOLE_REPLY);
    },
  },
  {
    name: 'A→B→A with a late result',
    needs: ['reload'],
    async run({ chat, fixture, open, leave }) {
      const { key, prompt } = await chat.hold();
      const captured = chat.snapshot.controller;
      const thread = await leave(chat);
      const other = await open();
      await fixture.release(key);
      const turn = await other.echo();
      checkEqual(textOf(other.snapshot.messages), `${turn.prompt}Echo ${turn.key}`, 'the transcript of B');
      check(other.snapshot.identity.threadId !== thread.threadId, 'B to have its own thread ID');
      await leave(other);

      const back = await open(thread);
      await checkRefused(captured.send({ text: 'echo late' }), ['stale'], 'a send from the first visit');
      await back.idle(
        'A to show its whole reply once, or to mark it as unfinished',
        () =>
          back.prompts.length &&
          (textOf(back.replies) === WHOLE_REPLY ||
            back.replies.some(({ status }) => status === 'error' || status === 'stopped')),
      );
      checkEqual(back.prompts, [prompt], "the user's messages in A");
      checkEqual(back.snapshot.identity.threadId, thread.threadId, 'the thread');
      check(WHOLE_REPLY.startsWith(textOf(back.replies)), 'no text to be repeated in A');
    },
  },
];
