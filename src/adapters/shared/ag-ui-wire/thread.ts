import { isEmptyReplyId, withApproval, withFacts } from '../../../../runtime/adapter/facts.js';
import { shareList } from '../../../../runtime/adapter/share.js';
import { addUsage } from '../../../../runtime/adapter/usage.js';
import type { PageHost, ReaderResponse, Turn } from '../../../../runtime/conversation/driver.js';
import { refuse } from '../../../../runtime/error.js';
import { createId } from '../../../../runtime/id.js';
import type { TokenUsage } from '../../../../runtime/model/message.js';
import type { ChatPart, InputRequestPart } from '../../../../runtime/model/parts.js';
import { callsIn, type Dialect, type NativeMessage } from './dialect.js';
import { createRestore, historyOf, type Restore } from './history.js';
import type { Interrupt } from './interrupts.js';
import { createPause, type Answer } from './pause.js';
import { holderIdsOf, lastReplyId } from './requests.js';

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
  const { projection, read } = dialect;
  let restore: Restore<Native> | undefined;
  /** Parts that are not yet in the facts, by message ID. Adding each by itself would copy all the ones before it. */
  const kept = new Map<string, ChatPart[]>();
  /** What the current run has reported. A snapshot may still give its reply another ID. */
  let usage: TokenUsage | undefined;

  const messages = () => restore?.(client.get()) ?? client.get();
  const view = () => ({ messages: messages(), facts: host.facts(), projection, read });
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
    const ids = new Set(holderIdsOf(view()));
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
      ownsQuestion: ({ requestId }: InputRequestPart) => pause.owns(requestId),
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
      usage = undefined;
      return historyFor(prompt ? [...after, prompt] : after);
    },
    /** Returns the answers to send. With no responses, the run goes on from the results of browser tools. */
    beginResume(responses: readonly ReaderResponse[]): readonly Answer<Open>[] {
      const answers = pause.answer(responses);
      const isPaused = answers.length > 0;
      if (responses.length && !isPaused)
        refuse('stale', 'The server no longer waits for this decision. Use Retry to go on.');
      const held = client.get();
      const isFit = shareList(held, historyOf(held, dialect, host, isPaused)) === held;
      if (!isFit) client.set(historyFor(messages(), isPaused));
      return answers;
    },
    /** Keeps an event that the client's messages have no place for. */
    keep(part: ChatPart): void {
      // Each change projects the whole reply again, so a burst of events is announced once.
      if (!kept.size) setTimeout(announce);
      const id = lastReplyId({ messages: client.get(), facts: host.facts(), projection, read });
      if (!kept.has(id)) kept.set(id, []);
      kept.get(id)!.push({ id: createId(), ...part });
    },
    flush,
    count(more: TokenUsage | undefined): void {
      if (more) usage = addUsage(usage, more);
    },
    /** Call it before a run's end is reported. */
    endRun(): void {
      flush();
      const id = usage && lastReplyId(view());
      if (id && !isEmptyReplyId(id))
        host.setFacts(withFacts(host.facts(), id, { usage: addUsage(host.facts().get(id)?.usage, usage) }));
      usage = undefined;
    },
    /** For messages that the application has replaced: what was known about the ones that are gone is not saved any more. */
    forgetRemoved(): void {
      const ids = new Set(holderIdsOf(view()));
      const remaining = [...host.facts()].filter(([id]) => ids.has(id));
      if (remaining.length < host.facts().size) host.setFacts(new Map(remaining));
    },
  };
}
