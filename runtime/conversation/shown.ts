// Adds to the backend's own messages what only the engine knows: unconfirmed responses, versions and times.

import { isEmptyReplyId } from '../adapter/facts.js';
import { shareItems, shareList } from '../adapter/share.js';
import { hasResult, withEdits } from '../adapter/tools.js';
import { deepEqual, shallowEqual } from '../equal.js';
import type { ChatMessage, MessageVersions, WorkTime } from '../model/message.js';
import type { ChatPart, InputRequestPart, ToolPart } from '../model/parts.js';
import { awaitsReader, subagentMessagesOf } from '../transcript.js';
import type { Fork, ThreadFacts, UnconfirmedResponse } from './kept.js';
import { decidedApproval, isRequestOf, pathOf } from './responses.js';

export interface Additions {
  readonly facts: ThreadFacts<unknown>;
  readonly responses: readonly UnconfirmedResponse[];
  /** From a server that keeps the versions itself. */
  readonly versions?: ReadonlyMap<string, MessageVersions>;
  /** The times of runs that are going on, or that the facts do not keep. */
  readonly times?: ReadonlyMap<string, WorkTime>;
}

function requestWith(response: UnconfirmedResponse): ToolPart | InputRequestPart {
  const { stage, repeatable, alreadyDecided } = response;
  const progress = { stage, ...(repeatable && { repeatable }), ...(alreadyDecided && { alreadyDecided }) };
  if ('answer' in response) {
    const { values } = response.answer;
    const question = { ...response.request, unconfirmed: { ...progress, values } };
    return stage === 'unknown' ? { ...question, state: 'answered', values } : question;
  }
  const { request, decision } = response;
  const { approved, reason, choiceId, input } = decision;
  const unconfirmed = {
    ...progress,
    approved,
    ...(reason && { reason }),
    ...(choiceId && { choiceId }),
    ...(input && { input }),
  };
  const approval = { ...request.approval!, unconfirmed };
  if (stage !== 'unknown') return { ...request, state: 'approval', approval: { ...approval, state: 'pending' } };
  return {
    ...request,
    state: approved || alreadyDecided ? 'input' : 'cancelled',
    // The server does not say which arguments an earlier decision gave the call.
    ...(input && !alreadyDecided && { input: withEdits(request.input, input) }),
    approval: decidedApproval(approval, alreadyDecided ? { ...decision, input: undefined } : decision),
  };
}

function withResponse(part: ChatPart, responses: readonly UnconfirmedResponse[]): ChatPart {
  const response = responses.findLast((response) => isRequestOf(response, part));
  if (!response || (part.type === 'tool' && hasResult(part))) return part;
  return response.stage === 'held' && !awaitsReader(part) ? part : requestWith(response);
}

/** Lays responses over a message that is `depth` calls deep, and over only those sub-agents that their paths lead to. */
function withResponses(message: ChatMessage, given: readonly UnconfirmedResponse[], depth: number): ChatMessage {
  const responses = given.filter((response) => (pathOf(response)[depth] ?? response).messageId === message.id);
  if (!responses.length) return message;
  const own = responses.filter((response) => pathOf(response).length === depth);
  const parts = message.parts.map((part) => {
    const shown = withResponse(part, own);
    if (part.type !== 'tool' || !part.messages) return shown;
    const deeper = responses.filter((response) => pathOf(response)[depth]?.toolCallId === part.toolCallId);
    const messages = deeper.length
      ? subagentMessagesOf(part).map((nested) => withResponses(nested, deeper, depth + 1))
      : part.messages;
    return { ...shown, messages };
  });
  return { ...message, parts };
}

function versionsOf(fork: Fork<unknown> | undefined): MessageVersions | undefined {
  return fork && { index: fork.shown, count: fork.others.length + 1 };
}

/** The unconfirmed responses, by the ID of the thread's own message that shows them. */
function responsesByMessage({ facts, responses }: Additions): ReadonlyMap<string, readonly UnconfirmedResponse[]> {
  const byMessage = new Map<string, UnconfirmedResponse[]>();
  for (const response of [...[...facts.values()].flatMap(({ unknown }) => unknown ?? []), ...responses]) {
    const { messageId } = pathOf(response)[0] ?? response;
    byMessage.set(messageId, [...(byMessage.get(messageId) ?? []), response]);
  }
  return byMessage;
}

function withVersionsAndTime(
  message: ChatMessage,
  previous: ChatMessage | undefined,
  additions: Additions,
): ChatMessage {
  const fork = additions.facts.get(message.id)?.edits ?? (previous && additions.facts.get(previous.id)?.replies);
  const versions = additions.versions?.get(message.id) ?? versionsOf(fork);
  const ms = additions.facts.get(message.id)?.workedMs;
  const workTime = additions.times?.get(message.id) ?? (ms === undefined ? undefined : { ms });
  return versions || workTime ? { ...message, ...(versions && { versions }), ...(workTime && { workTime }) } : message;
}

/** A run that failed before its first word needs no message while it is the latest, because the controller's error tells of it. */
function saysOnlyThatItFailed({ id, status, parts, versions }: ChatMessage): boolean {
  return isEmptyReplyId(id) && status === 'error' && !parts.length && !versions;
}

/** Makes the function that gives the messages as views get them. A message whose content is unchanged keeps its reference. */
export function createShownMessages() {
  let last: { given: readonly ChatMessage[]; additions?: Additions; all: readonly ChatMessage[] } = {
    given: [],
    all: [],
  };
  let shown: readonly ChatMessage[] = [];
  let byMessage: ReturnType<typeof responsesByMessage> = new Map();

  function addTo(given: readonly ChatMessage[], additions: Additions): readonly ChatMessage[] {
    const { facts, responses, versions, times } = additions;
    if (!facts.size && !responses.length && !versions?.size && !times?.size) return given;
    const sameAdditions = shallowEqual(last.additions, additions);
    if (!sameAdditions) byMessage = responsesByMessage(additions);
    return given.map((message, index) => {
      const before = last.all[index];
      if (sameAdditions && message === last.given[index] && given[index - 1]?.id === last.given[index - 1]?.id)
        return before!;
      const next = withResponses(
        withVersionsAndTime(message, given[index - 1], additions),
        byMessage.get(message.id) ?? [],
        0,
      );
      if (next === message || !before) return next;
      return deepEqual(before, next) ? before : { ...next, parts: shareItems(before.parts, next.parts) };
    });
  }

  return (
    given: readonly ChatMessage[],
    additions: Additions,
    appended: readonly ChatMessage[],
  ): readonly ChatMessage[] => {
    const all = addTo(given, additions);
    last = { given, additions, all };
    const visible = all.length && saysOnlyThatItFailed(all.at(-1)!) ? all.slice(0, -1) : all;
    return (shown = shareList(shown, appended.length ? [...visible, ...appended] : visible));
  };
}
