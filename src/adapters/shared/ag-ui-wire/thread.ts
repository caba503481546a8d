import { emptyReplyId, withApproval, withFacts } from '../../../../runtime/adapter/facts.js';
import { shareList } from '../../../../runtime/adapter/share.js';
import type { PageHost, ReaderResponse, Turn } from '../../../../runtime/conversation/driver.js';
import { refuse } from '../../../../runtime/error.js';
import { createId } from '../../../../runtime/id.js';
import type { ChatPart, InputRequestPart } from '../../../../runtime/model/parts.js';
import { callsIn, type Dialect, type NativeMessage } from './dialect.js';
import { createRestore, historyOf, type Restore } from './history.js';
import { createPause, type Answer } from './pause.js';
import { lastReplyId, type Interrupt } from './requests.js';

export interface MessageHolder<Native> {
  readonly get: () => readonly Native[];
  readonly set: (messages: readonly Native[]) => void;
}

/** The part of a driver that is the same for every client of the AG-UI protocol: the messages, the pause and loose events. */
export function createWireThread<Native extends NativeMessage, Open extends Interrupt>(
  host: Pick<PageHost<Native, unknown, object>, 'facts' | 'setFacts' | 'missingResult' | 'changed'>,
  dialect: Dialect<Native>,
  client: MessageHolder<Native>,
) {
  const { projection } = dialect;
  let restore: Restore<Native> | undefined;
  /** Parts that are not yet in the facts, by message ID. Adding each by itself would copy all the ones before it. */
  const kept = new Map<string, ChatPart[]>();

  const messages = () => restore?.(client.get()) ?? client.get();
  const view = () => ({ messages: messages(), facts: host.facts(), projection });
  const pause = createPause<Native, Open>(host, view);

  function historyFor(thread: readonly Native[], resumes?: boolean): readonly Native[] {
    const history = historyOf(thread, dialect, host, resumes);
    restore = createRestore(thread, history);
    return history;
  }

  function flush(): void {
    for (const [id, parts] of kept) {
      host.setFacts(withFacts(host.facts(), id, { parts: [...(host.facts().get(id)?.parts ?? []), ...parts] }));
    }
    kept.clear();
  }

  function announce(): void {
    if (!kept.size) return;
    flush();
    host.changed();
  }

  /** A server's snapshot may give a call's message a new ID. Without its denial, the call's result would read as a success. */
  function followCalls(): void {
    const ids = new Set(messages().map((native) => native?.id));
    const lost = [...host.facts()].filter(([id, { approvals }]) => approvals?.size && !ids.has(id));
    const calls = lost.length ? callsIn(messages(), projection) : [];
    for (const [id, { approvals = [] }] of lost) {
      for (const [toolCallId, approval] of approvals) {
        const holder = calls.findLast(({ part }) => part.toolCallId === toolCallId)?.messageId;
        if (!holder || host.facts().get(holder)?.approvals?.has(toolCallId)) continue;
        host.setFacts(
          withApproval(withApproval(host.facts(), id, toolCallId, undefined), holder, toolCallId, approval),
        );
      }
    }
  }

  return {
    /** What every driver of this protocol gives the engine. */
    driver: {
      projection,
      sendWaitsForAnswers: true,
      ownsQuestion: ({ requestId }: InputRequestPart) => pause.interrupts().some(({ id }) => id === requestId),
    },
    pause,
    messages,
    followCalls,
    write(next: readonly Native[], interrupts: readonly Open[] | undefined): void {
      pause.adopt(interrupts);
      const current = messages();
      // A client forgets its interrupts when it is given messages, even the same ones.
      if (shareList(current, next) === current) return;
      restore = undefined;
      client.set(next);
    },
    /** Returns the messages to give the client. */
    beginTurn({ after, prompt }: Turn<Native>): readonly Native[] {
      pause.adopt([]);
      return historyFor(prompt ? [...after, prompt] : after);
    },
    /** Returns the answers to send. */
    beginResume(responses: readonly ReaderResponse[]): readonly Answer<Open>[] {
      const answers = pause.answer(responses);
      if (!answers.length) refuse('stale', 'The server no longer waits for this decision. Use Retry to go on.');
      const held = client.get();
      if (shareList(held, historyOf(held, dialect, host, true)) !== held) client.set(historyFor(messages(), true));
      return answers;
    },
    /** Keeps an event that the client's messages have no place for. */
    keep(part: ChatPart): void {
      // Each change projects the whole reply again, so a burst of events is announced once.
      if (!kept.size) setTimeout(announce);
      const id = lastReplyId({ messages: client.get(), facts: host.facts(), projection });
      if (!kept.has(id)) kept.set(id, []);
      kept.get(id)!.push({ id: createId(), ...part });
    },
    /** Call it before a run's end is reported. */
    flush,
    /** For messages that the application has replaced: what was known about the ones that are gone is not saved any more. */
    forgetRemoved(): void {
      const ids = new Set(['', ...messages().map((native) => native?.id)].flatMap((id) => [id, emptyReplyId(id)]));
      const remaining = [...host.facts()].filter(([id]) => ids.has(id));
      if (remaining.length < host.facts().size) host.setFacts(new Map(remaining));
    },
  };
}
