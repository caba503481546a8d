import type { AssistantMessage, Event, Message, Part, Session, SessionStatus } from '@opencode-ai/sdk/v2/client';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ReducedState } from '../shared/server.js';
import {
  explain,
  failureOfStep,
  isFinished,
  isObsolete,
  isOpen,
  waitingCall,
  type AskedRequest,
  type OpenCodeRecord,
} from './records.js';
import { beforeRevert } from './revert.js';
import { withSharedCalls } from './shared-calls.js';
import { requestIn } from './v2-requests.js';

/** All that is fetched again on each connection, since the stream has no cursor. */
export interface OpenCodeHistory {
  readonly messages: readonly OpenCodeRecord[];
  readonly status?: SessionStatus;
  readonly requests: readonly AskedRequest[];
  readonly revert?: Session['revert'];
}

export interface OpenCodeReducer {
  readonly read: () => ReducedState<OpenCodeRecord>;
  readonly load: (sessionID: string, history: OpenCodeHistory) => void;
  /** Takes any event of the directory. Returns whether it was about this session. */
  readonly apply: (event: Event) => boolean;
  /** Takes a request of any session. Returns whether it is this session's or a subagent's. */
  readonly ask: (request: AskedRequest) => boolean;
  /** Takes a message that the server gave in answer to a request. The stream may have brought it already. */
  readonly add: (record: OpenCodeRecord) => void;
  /** Gives a call the messages of the child session that it started. */
  readonly setSubagent: (call: Pick<Part, 'id' | 'messageID'>, messages: readonly OpenCodeRecord[]) => void;
  /** Forgets the last failure, so that the next one is known to be new. */
  readonly beginTurn: () => void;
  /** The server turned the message down, so its errors are about nothing in the transcript. */
  readonly cancelTurn: () => void;
  /** A request that still waits for the reader. */
  readonly findRequest: (id: string) => AskedRequest | undefined;
  readonly settle: (id: string, outcome: AskedRequest['outcome']) => boolean;
}

function upsert<Item extends { id: string }>(items: readonly Item[], item: Item): readonly Item[] {
  const index = items.findLastIndex(({ id }) => id === item.id);
  return index < 0 ? [...items, item] : items.with(index, item);
}

/** Gives a record the fields that the reducer relies on, so that a malformed one costs only itself. */
function readable(record: OpenCodeRecord, index: number): OpenCodeRecord {
  if (!record?.info?.time || !Array.isArray(record.parts)) {
    const error = { name: 'UnknownError', data: { message: 'This message could not be read.' } };
    const id = record?.info?.id ?? `unreadable-${index}`;
    return { info: { id, role: 'assistant', time: { created: NaN, completed: 1 }, error } as Message, parts: [] };
  }
  const isSound = (part: Part) => isRecord(part) && (part.type !== 'tool' || isRecord(part.state));
  const parts = (record.parts as readonly Part[]).map((part) => (isSound(part) ? part : { type: 'malformed', part }));
  return { ...record, parts: parts as Part[] };
}

const continues = (previous: OpenCodeRecord | undefined, { role }: Message) =>
  role === 'assistant' && previous?.info.role === 'assistant';

export function createOpenCodeReducer(): OpenCodeReducer {
  let sessionID: string | undefined;
  let records: OpenCodeRecord[] = [];
  let busy = false;
  let failure: ChatFailure | undefined;
  /** A message of this client's that the server has not logged. The last turn's failure can still be reported again. */
  let prompt: 'awaited' | 'refused' | undefined;
  let closed: string | undefined;
  let revert: Session['revert'];
  /** Parts that missed deltas. They keep the text they have until their final update, rather than show a gap. */
  let interrupted = new Set<string>();

  const indexOf = (id: string | undefined) => records.findLastIndex(({ info }) => info.id === id);
  const lastReply = () => records.findLastIndex(({ info }) => info.role === 'assistant');

  function update(index: number, change: (record: OpenCodeRecord) => Partial<OpenCodeRecord>): boolean {
    const record = records[index];
    if (record) records[index] = withSharedCalls({ ...record, ...change(record) }, record);
    return !!record;
  }

  function beginTurn(): void {
    failure = undefined;
    prompt = 'awaited';
  }

  function setMessage(info: Message): void {
    const index = indexOf(info.id);
    const known = records[index]?.info;
    if (!known) {
      records.push({ info, parts: [], isLaterStep: continues(records.at(-1), info) });
      failure = prompt = undefined;
    } else if (known.role === 'assistant' && info.role === 'assistant') {
      // Events that waited while history loaded can be older than it.
      if (known.time.completed && !info.time.completed) return;
      update(index, () => ({ info: { ...info, error: info.error ?? known.error }, abandoned: false }));
      if (index === records.length - 1 && !prompt) failure ??= failureOfStep(info);
    } else update(index, () => ({ info }));
  }

  function setPart(part: Part): void {
    interrupted.delete(part.id);
    update(indexOf(part.messageID), ({ parts }) => {
      const known = parts.findLast(({ id }) => id === part.id);
      return known && isFinished(known) && !isFinished(part) ? {} : { parts: upsert(parts, part) };
    });
  }

  function add({ info, parts }: OpenCodeRecord): void {
    setMessage(info);
    parts.forEach(setPart);
  }

  function appendText(messageID: string, partID: string, delta: string): void {
    if (interrupted.has(partID)) return;
    update(indexOf(messageID), ({ parts }) => ({
      parts: parts.map((part) =>
        part.id === partID && 'text' in part && !isFinished(part) ? { ...part, text: part.text + delta } : part,
      ),
    }));
  }

  function setStatus(status: SessionStatus): void {
    const wasIdle = !busy;
    busy = status.type !== 'idle';
    const retrying = status.type === 'retry' ? status.message : undefined;
    // After an abort or a failure the first `idle` comes before the last updates. The second one is final.
    update(lastReply(), (record) => ({ retrying, ...(wasIdle && !busy && isOpen(record) && { abandoned: true }) }));
  }

  function setError(error: AssistantMessage['error']): void {
    // A second report of the same failure adds only a stack trace, and can come after the next message was sent.
    const last = records.at(-1)?.info;
    const earlier = prompt && last?.role === 'assistant' ? last.error : undefined;
    if (error && earlier && explain(error).includes(explain(earlier))) return;
    failure ??= failureOfStep({ error });
    // A context overflow is followed by compaction, so only the message's own update can say that it failed.
    if (error?.name !== 'MessageAbortedError') return;
    update(lastReply(), (record) => (isOpen(record) ? { info: { ...record.info, error } as Message } : {}));
  }

  function ask(request: AskedRequest): boolean {
    const own = request.sessionID === sessionID;
    const caller = indexOf(request.tool?.messageID);
    const ownIndex = caller < 0 && (!request.tool || request.isV2) ? lastReply() : caller;
    const index = own ? ownIndex : records.findLastIndex((record) => isOpen(record) && waitingCall(record, request));
    return update(index, ({ requests = [] }) =>
      requests.some(({ id }) => id === request.id) ? {} : { requests: [...requests, request] },
    );
  }

  const holderOf = (id: string) => records.findLastIndex(({ requests }) => requests?.some((asked) => asked.id === id));

  function findRequest(id: string): AskedRequest | undefined {
    const record = records[holderOf(id)];
    return record?.requests?.find((asked) => asked.id === id && !asked.outcome && !isObsolete(record, asked));
  }

  function settle(id: string, outcome: AskedRequest['outcome']): boolean {
    // One reply settles others too, among them the leftovers of an aborted run, which nobody decided.
    const request = findRequest(id);
    if (!request) return false;
    return update(holderOf(id), ({ requests }) => ({
      requests: upsert(requests!, { ...request, outcome } as AskedRequest),
    }));
  }

  function load(id: string, history: OpenCodeHistory): void {
    const { status = { type: 'idle' }, requests } = history;
    const messages = history.messages.map(readable);
    const known = new Map(records.map((record) => [record.info.id, record]));
    const newest = messages.findLast(({ info }) => info.role === 'assistant');
    sessionID = id;
    revert = history.revert;
    busy = status.type !== 'idle';
    interrupted = new Set();
    if (messages.length && !known.has(messages.at(-1)!.info.id)) prompt = undefined;
    records = messages.map((message, index) => {
      const old = known.get(message.info.id);
      const notes = {
        isLaterStep: continues(messages[index - 1], message.info),
        sharedCalls: old?.sharedCalls,
        subagents: old?.subagents,
      };
      // A request of the second set is open only while the server lists it.
      const kept = old?.requests?.filter(({ outcome, isV2 }) => outcome || !isV2);
      if (!isOpen(message)) return { ...message, ...notes, requests: kept };
      const parts = message.parts.map((part) => {
        if (!('text' in part) || isFinished(part)) return part;
        interrupted.add(part.id);
        // History holds no text for a part that is still being written.
        return old?.parts.find(({ id }) => id === part.id) ?? part;
      });
      const settled = old?.requests?.filter(({ outcome }) => outcome);
      return { info: message.info, parts, ...notes, requests: settled, abandoned: !busy || message !== newest };
    });
    setStatus(status);
    requests.forEach(ask);
    const last = records.at(-1);
    failure = last?.abandoned
      ? { message: 'The server stopped before the reply finished.', code: 'abandoned' }
      : failureOfStep(last?.info.role === 'assistant' ? last.info : {});
  }

  function removeMessage(id: string): void {
    // The next prompt deletes what an undo had hidden, and begins with the message that marks the place.
    if (id === revert?.messageID) records = beforeRevert(records, revert);
    records = records.filter(({ info }) => info.id !== id);
  }

  function apply(event: Event): boolean {
    const { type, properties } = event;
    const request = requestIn(event);
    if (request) return ask(request);
    if (type === 'permission.replied' || type === 'permission.v2.replied')
      return settle(properties.requestID, properties.reply);
    if (type === 'question.replied' || type === 'question.v2.replied')
      return settle(properties.requestID, properties.answers);
    if (type === 'question.rejected' || type === 'question.v2.rejected') return settle(properties.requestID, 'reject');
    if (!sessionID || (properties as { sessionID?: string } | undefined)?.sessionID !== sessionID) return false;

    if (type === 'message.part.delta' && properties.field === 'text')
      appendText(properties.messageID, properties.partID, properties.delta);
    else if (type === 'message.part.updated') setPart(properties.part);
    else if (type === 'message.updated') setMessage(properties.info);
    else if (type === 'message.removed') removeMessage(properties.messageID);
    else if (type === 'message.part.removed')
      update(indexOf(properties.messageID), ({ parts }) => ({
        parts: parts.filter(({ id }) => id !== properties.partID),
      }));
    else if (type === 'session.status') setStatus(properties.status);
    else if (type === 'session.error') setError(properties.error);
    else if (type === 'session.updated') revert = properties.info.revert;
    else if (type === 'session.deleted') closed = 'This session was deleted.';
    else return false;
    return true;
  }

  /** The agent reads a message that came during a step when that step has ended. */
  function markQueued(): void {
    const reply = lastReply();
    const isQueued = reply >= 0 && isOpen(records[reply]!);
    for (let index = reply + 1; index < records.length; index++) {
      if (!!records[index]!.isQueued !== isQueued) records[index] = { ...records[index]!, isQueued };
    }
    for (let index = reply - 1; records[index]?.isQueued; index--) {
      records[index] = { ...records[index]!, isQueued: false };
    }
  }

  const setSubagent: OpenCodeReducer['setSubagent'] = ({ id, messageID }, messages) =>
    void update(indexOf(messageID), ({ subagents }) => ({ subagents: new Map(subagents).set(id, messages) }));

  function read(): ReducedState<OpenCodeRecord> {
    markQueued();
    const reply = records[lastReply()];
    const openMessageId = reply && isOpen(reply) ? reply.info.id : undefined;
    const running = !closed && (busy || !!openMessageId);
    const shown = beforeRevert(records, revert);
    const isPast = prompt === 'refused' || (shown !== records && !prompt);
    return { records: shown, running, failure: isPast ? undefined : failure, closed, openMessageId };
  }

  return {
    read,
    load,
    apply,
    ask,
    add,
    setSubagent,
    findRequest,
    settle,
    beginTurn,
    cancelTurn: () => (prompt = 'refused'),
  };
}
