// The clients send the messages that they hold. So they are given the history as a model can take it, and what had to be
// changed for that is put back for the screen.

import type { PageHost } from '../../../../runtime/conversation/driver.js';
import { wellFormedHistory } from '../../../../runtime/conversation/history.js';
import { isJson } from '../../../../runtime/json.js';
import { withoutThoughts } from '../think-tags.js';
import { callsIn, isPrompt, upToLastPrompt, type Dialect, type Mending, type NativeMessage } from './dialect.js';

type Knowledge = Pick<PageHost<unknown, unknown, object>, 'facts' | 'missingResult'>;

/** Reasoning and activity are no reply, so by themselves they must not stand between two messages of the user's. */
function withoutLoneAsides<Native extends NativeMessage>(messages: readonly Native[]): Native[] {
  const turns: Native[][] = [[]];
  for (const message of messages) {
    if (isPrompt(message)) turns.push([message], []);
    else turns.at(-1)!.push(message);
  }
  return turns.filter((turn) => turn.some(({ role }) => role !== 'reasoning' && role !== 'activity')).flat();
}

/** When a run `resumes` the last turn, that turn's open calls are the server's to finish. */
export function historyOf<Native extends NativeMessage>(
  messages: readonly Native[],
  dialect: Dialect<Native>,
  { facts, missingResult }: Knowledge,
  resumes = false,
): Native[] {
  const key = (messageId: string, toolCallId: string) => JSON.stringify([messageId, toolCallId]);
  const calls = new Map(
    callsIn(messages, dialect.projection).map((call) => [key(call.messageId, call.part.toolCallId), call]),
  );
  const pausedFrom = resumes ? messages.findLastIndex(isPrompt) : Infinity;

  const mendingOf = ({ id }: Native, isPaused: boolean): Mending => ({
    text: (text) => (isPaused ? text : withoutThoughts(text)),
    call(toolCallId, json) {
      const { closed, part } = calls.get(key(id, toolCallId)) ?? {};
      if (isPaused) return { json };
      const whole = isJson(json) ? json : undefined;
      if (closed) return { json: whole ?? '{}' };
      // A tool that takes no arguments may be called with none at all.
      if (!whole && !facts().get(id)?.approvals?.has(toolCallId)) return undefined;
      return { json: whole ?? '{}', result: missingResult(id, toolCallId, part?.approval) };
    },
  });

  const mended = messages.flatMap((message, index) => {
    if (message?.role !== 'assistant') return message ?? [];
    return dialect.mendReply(message, mendingOf(message, index > pausedFrom));
  });
  return wellFormedHistory(withoutLoneAsides(mended), {
    mend: (message) => message,
    join: (earlier, later) => (isPrompt(earlier) && isPrompt(later) ? dialect.joinPrompts(earlier, later) : undefined),
  });
}

export type Restore<Native> = (held: readonly Native[]) => readonly Native[];

/**
 * Makes the function that turns what a client holds back into the thread, after the client was given `history` for
 * `thread`. It goes by ID, because a server may send the history back as a snapshot. The last turn stays as it was sent.
 */
export function createRestore<Native extends NativeMessage>(
  thread: readonly Native[],
  history: readonly Native[],
): Restore<Native> | undefined {
  const [threadHead, sentHead] = [upToLastPrompt(thread), upToLastPrompt(history)];
  const [originals, sent] = [new Set(threadHead), new Set(sentHead)];
  const changed = [...threadHead, ...sentHead].filter((message) => !originals.has(message) || !sent.has(message));
  if (!changed.length) return undefined;

  const changedIds = new Set(changed.map((message) => message?.id));
  const sentIds = new Set(sentHead.map(({ id }) => id));
  /** By the ID of the sent message that they stand before or in place of. */
  const putBack = new Map<string, Native[]>();
  let waiting: Native[] = [];
  for (const message of threadHead) {
    if (changedIds.has(message?.id)) waiting.push(message);
    if (!waiting.length || !sentIds.has(message?.id)) continue;
    putBack.set(message.id, [...(putBack.get(message.id) ?? []), ...waiting]);
    waiting = [];
  }

  const promptId = threadHead.at(-1)!.id;
  return (held) => {
    const end = held.findLastIndex((message) => message?.id === promptId) + 1;
    const restored: Native[] = [];
    for (const message of held.slice(0, end)) {
      for (const original of putBack.get(message?.id) ?? []) restored.push(original);
      if (!changedIds.has(message?.id)) restored.push(message);
    }
    return restored.concat(held.slice(end));
  };
}
