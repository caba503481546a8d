import type { InputRequestPart, InputValues } from '../../../runtime/model/parts.js';
import { check, checkEqual, checkRefused, mentions } from '../check.js';
import type { ConformanceRuntime } from '../fixture.js';
import { textOf, type Probe } from '../probe.js';
import type { Scenario } from '../scenario.js';
import { WORDS } from '../script.js';

function idsOf(chat: Probe): string[] {
  return chat.snapshot.messages.flatMap(({ id, parts }) => [
    id,
    ...parts.flatMap((part) => (part.type === 'text' ? [`${id}/${part.id}`] : [])),
  ]);
}

/** Backends name and type the question's one field as they like. */
function answerTo({ fields }: InputRequestPart): InputValues {
  const field = fields?.[0];
  const value = field?.options?.find((option) => mentions(option, WORDS.answer))?.value ?? WORDS.answer;
  return { [field?.name ?? 'answer']: field?.type === 'choices' ? [value] : value };
}

export const turnScenarios: readonly Scenario[] = [
  {
    name: 'streaming order and stable IDs',
    needs: [],
    async run({ chat, fixture }) {
      const first = await chat.echo();
      const { threadId, revision } = chat.snapshot.identity;
      const second = await chat.hold();
      const midway = idsOf(chat);
      await fixture.release(second.key);
      await chat.finished(WORDS.beforeHold + WORDS.afterHold);
      checkEqual(idsOf(chat).slice(0, midway.length), midway, 'the IDs after the reply');
      checkEqual(
        textOf(chat.snapshot.messages),
        `${first.prompt}Echo ${first.key}${second.prompt}${WORDS.beforeHold}${WORDS.afterHold}`,
        'the transcript',
      );
      const { identity } = chat.snapshot;
      checkEqual([identity.threadId, identity.revision], [threadId, revision], 'the thread and revision');
    },
  },
  {
    name: 'model error',
    needs: [],
    async run({ chat }) {
      const { prompt, sent } = await chat.send('error');
      await chat.until('status error with a cause', () => {
        const { status, error } = chat.snapshot.controller;
        return status === 'error' && error?.message;
      });
      await sent;
      check(chat.snapshot.controller.error?.code !== 'disconnected', 'a failed run not to read as a lost connection');
      checkEqual(chat.prompts, [prompt], "the user's messages");
      await chat.echo();
      checkEqual(chat.snapshot.controller.error, undefined, 'the error after a good turn');
    },
  },
  {
    name: 'stop',
    needs: ['stop'],
    async run({ chat, fixture }) {
      const { key, sent } = await chat.hold();
      await chat.available('stop');
      await chat.start(chat.snapshot.controller.stop());
      const stopped = () => chat.snapshot.messages.find(({ status }) => status === 'stopped');
      await chat.idle('the reply to be stopped', stopped);
      checkEqual(chat.snapshot.controller.status, 'ready', 'the status after a stop');
      await fixture.release(key);
      await sent;
      await chat.echo();
      check(stopped(), 'the reply to stay stopped after the next turn');
      check(textOf(chat.snapshot.messages).includes(WORDS.beforeHold.trimEnd()), 'the stopped text to be kept');
      check(!textOf(chat.snapshot.messages).includes(WORDS.afterHold), 'no text to arrive after a stop');
    },
  },
  {
    name: 'retry',
    needs: ['retry'],
    async run({ chat }) {
      const { key, prompt } = await chat.echo();
      const [before] = chat.replies;
      await chat.available('retry');
      const retried = chat.start(chat.snapshot.controller.retry());
      await chat.until('the reply to be replaced', () => chat.replies[0] !== before);
      await retried;
      await chat.finished(`Echo ${key}`);
      checkEqual(chat.prompts, [prompt], "the user's messages");
    },
  },
  {
    name: 'clarification',
    needs: ['clarification'],
    async run({ chat }) {
      await chat.send('question');
      const question = await chat.until('a pending question', () =>
        chat.parts('input-request').find(({ state }) => state === 'pending'),
      );
      check(mentions(question, WORDS.question), "the question to show the model's words");
      check(!chat.parts('tool').some(({ approval }) => approval), 'a question not to read as an approval');
      await chat.available('clarification');
      const answer = { requestId: question.requestId, revision: question.revision, values: answerTo(question) };
      const { respond } = chat.snapshot.inputRequests!;
      void chat.start(respond(answer));
      await checkRefused(respond(answer), ['duplicate', 'stale'], 'a second answer');
      await chat.idle('the answer to reach the model', () =>
        new RegExp(`You chose: .*${WORDS.answer}`, 's').test(textOf(chat.replies)),
      );
      checkEqual(
        chat.parts('input-request').map(({ state }) => state),
        ['answered'],
        'the questions',
      );
    },
  },
  {
    name: 'unknown events kept',
    needs: ['unknownEvents'],
    async run({ chat }) {
      await chat.echo('unknown');
      const kept = () => mentions([chat.parts('unknown'), chat.parts('data')], WORDS.unknown);
      check(kept(), 'the event to be kept as an unknown or data part');
      await chat.echo();
      check(kept(), 'the event to outlast the next turn');
    },
  },
  {
    name: 'reasoning hidden by default',
    needs: ['reasoning'],
    async run({ chat, open }) {
      let leaked = false;
      const unsubscribe = chat.store.subscribe(() => {
        leaked ||= chat.snapshot.messages.some(({ parts }) => mentions(parts, WORDS.reasoning));
      });
      await chat.echo('reasoning').finally(unsubscribe);
      check(!leaked, 'reasoning to stay out of every part');
      const classified = await open({ classifyReasoning: () => 'summary' });
      await classified.echo('reasoning');
      check(mentions(classified.parts('reasoning'), WORDS.reasoning), 'a classified summary to show');
    },
  },
  {
    name: 'replies with one ID',
    needs: ['repeatedMessageIds'],
    uses: ['playsAllSteps'],
    async run({ chat }) {
      let expected = '';
      for (let turn = 0; turn < 3; turn++) {
        const { prompt, key } = await chat.echo('same-message-id');
        expected += `${prompt}Echo ${key}`;
      }
      checkEqual(textOf(chat.snapshot.messages), expected, 'the transcript');
    },
  },
  {
    name: 'message from outside',
    needs: ['reload'],
    async run({ chat, fixture, open, leave }) {
      const { append, setTyping } = chat.store as ConformanceRuntime;
      if (!append || !setTyping) return 'The runtime has no append.';
      const author = { name: 'Support' };
      const { key } = await chat.hold();
      setTyping(author);
      checkEqual(chat.snapshot.controller.typing, author, 'who is typing');
      append({ id: 'outside', text: 'Hello from outside.', author });
      await fixture.release(key);
      await chat.idle('the reply to finish', () => textOf(chat.snapshot.messages).includes(WORDS.afterHold));
      checkEqual(chat.snapshot.controller.typing, undefined, 'who is typing after the message');
      await checkRefused(
        chat.snapshot.controller.retry({ messageId: 'outside' }),
        ['invalid', 'unsupported'],
        'its retry',
      );
      const next = await chat.echo();
      const shown = fixture.save ? await open(await leave(chat)) : chat;
      const { messages } = shown.snapshot;
      const index = messages.findIndex(({ id }) => id === 'outside');
      checkEqual([messages[index]?.author, messages[index]?.external], [author, true], 'its author and origin');
      checkEqual(
        textOf(messages.slice(index)),
        `Hello from outside.${next.prompt}Echo ${next.key}`,
        'the transcript from it on',
      );
    },
  },
];
