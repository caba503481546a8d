import type { ReplyEnding } from '../../../runtime/model/message.js';
import { checkEqual } from '../check.js';
import type { Probe } from '../probe.js';
import type { Scenario, ScenarioContext } from '../scenario.js';
import type { ScriptName } from '../script.js';

function endsAs(chat: Probe, ending: ReplyEnding): Promise<unknown> {
  return chat.idle(`the reply to end as ${ending}`, () => chat.replies.at(-1)?.ending === ending);
}

async function checkEnding({ chat, open, leave }: ScenarioContext, script: ScriptName, ending: ReplyEnding) {
  await chat.send(script);
  await endsAs(chat, ending);
  checkEqual(chat.snapshot.controller.status, 'ready', 'the status');
  const reloaded = await open(await leave(chat));
  await endsAs(reloaded, ending);
  await reloaded.echo();
}

export const endingScenarios: readonly Scenario[] = [
  {
    name: 'reply at the length limit',
    needs: ['finishReasons', 'reload'],
    uses: ['playsAllSteps'],
    run: (context) => checkEnding(context, 'length', 'length'),
  },
  {
    name: 'filtered reply',
    needs: ['finishReasons', 'reload'],
    uses: ['playsAllSteps'],
    run: (context) => checkEnding(context, 'filtered', 'filtered'),
  },
  {
    name: 'empty reply',
    needs: ['emptyReplies', 'reload'],
    uses: ['playsAllSteps'],
    run: (context) => checkEnding(context, 'empty', 'empty'),
  },
  {
    name: 'stopped reply after a reload',
    needs: ['stop', 'reload', 'savedStops'],
    uses: ['playsAllSteps'],
    async run({ chat, fixture, open, leave }) {
      const { key } = await chat.hold();
      await chat.start(chat.snapshot.controller.stop());
      await endsAs(chat, 'stopped');
      await fixture.release(key);
      await endsAs(await open(await leave(chat)), 'stopped');
    },
  },
];
