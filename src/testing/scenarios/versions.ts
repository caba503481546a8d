import { check, checkEqual } from '../check.js';
import { textOf, type Probe } from '../probe.js';
import type { Scenario } from '../scenario.js';
import { WORDS } from '../script.js';
import { succeeded } from './approvals.js';
import { restoreAndReconnect } from './delivery.js';

const NO_VERSIONS = 'The backend keeps no versions.';

const hasVersions = (chat: Probe) => chat.snapshot.capabilities.versions.support === 'supported';

/** Shows another version of the message at `position`, and waits for the thread to have this text. */
async function select(chat: Probe, position: number, index: number, text: string): Promise<void> {
  const { id } = await chat.until('the message to have two versions', () => {
    const message = chat.snapshot.messages[position];
    return message?.versions?.count === 2 ? message : undefined;
  });
  await chat.available('versions');
  await chat.snapshot.controller.selectVersion({ messageId: id, index });
  await chat.until(`version ${index} to show, with all that followed it`, () => {
    const { messages } = chat.snapshot;
    return textOf(messages) === text && messages[position]?.versions?.index === index;
  });
}

async function twoTurns(chat: Probe) {
  const first = await chat.echo();
  await chat.echo();
  const [prompt, reply] = chat.snapshot.messages;
  return { first, promptId: prompt!.id, replyId: reply!.id, whole: textOf(chat.snapshot.messages) };
}

export const versionScenarios: readonly Scenario[] = [
  {
    name: 'early retry keeps a version',
    needs: ['retry', 'reload'],
    async run({ chat, open, leave }) {
      if (!hasVersions(chat)) return NO_VERSIONS;
      const { first, replyId, whole } = await twoTurns(chat);
      await chat.snapshot.controller.retry({ messageId: replyId });
      await chat.finished(`Echo ${first.key}`);
      const retried = textOf(chat.snapshot.messages);
      checkEqual(chat.prompts, [first.prompt], "the user's messages after the retry");
      const reloaded = await open(await leave(chat));
      await select(reloaded, 1, 0, whole);
      const next = await reloaded.echo();
      await select(reloaded, 1, 1, retried);
      await select(reloaded, 1, 0, `${whole}${next.prompt}Echo ${next.key}`);
    },
  },
  {
    name: 'edit keeps a version',
    needs: ['retry', 'reload'],
    async run({ chat, open, leave }) {
      if (!hasVersions(chat)) return NO_VERSIONS;
      const { promptId, whole } = await twoTurns(chat);
      await chat.snapshot.controller.editAndResubmit({ messageId: promptId, text: 'echo edited' });
      await chat.finished('Echo edited');
      const reloaded = await open(await leave(chat));
      await select(reloaded, 0, 0, whole);
      await select(reloaded, 0, 1, 'echo editedEcho edited');
    },
  },
  {
    name: 'retry or edit that gets no reply',
    needs: ['retry'],
    uses: ['refuse'],
    async run({ chat, fixture }) {
      if (!hasVersions(chat)) return NO_VERSIONS;
      const { promptId, replyId, whole } = await twoTurns(chat);
      const commands = [
        () => chat.snapshot.controller.retry({ messageId: replyId }),
        () => chat.snapshot.controller.editAndResubmit({ messageId: promptId, text: 'echo edited' }),
      ];
      for (const command of commands) {
        await fixture.refuse!(503);
        check(await command().catch(() => true), 'the command to reject');
        await restoreAndReconnect(chat, fixture);
        await chat.idle('the thread to be as it was', () => textOf(chat.snapshot.messages) === whole);
        check(!chat.snapshot.messages.some(({ versions }) => versions), 'no version to be left behind');
      }
    },
  },
  {
    name: 'retry after an approved tool',
    needs: ['retry', 'toolApproval'],
    async run({ chat, fixture }) {
      const { retry } = chat.snapshot.capabilities;
      if (retry.support !== 'supported' || !retry.keepsToolResults)
        return "A retry cannot go on from a tool's result, so it asks first.";
      const { key } = await chat.send('tool');
      await chat.decide('staging', true);
      await succeeded(chat);
      await chat.snapshot.controller.retry();
      await succeeded(chat);
      checkEqual([chat.parts('tool').length, textOf(chat.replies)], [1, WORDS.afterTools], 'the calls and the text');
      checkEqual(await fixture.executions(key), 1, 'the executions');
    },
  },
];
