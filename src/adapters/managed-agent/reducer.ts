import { addUsage, usageOf } from '../../../runtime/adapter/usage.js';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { TokenUsage } from '../../../runtime/model/message.js';
import type { ReducedState } from '../shared/server.js';
import { isToolUse, type EventOf, type LoggedEvent, type Replay, type StreamEvent } from './events.js';
import { activityLabel, callIdOf, type ManagedAgentRecord } from './records.js';

export interface ManagedAgentReducer {
  readonly read: () => ReducedState<ManagedAgentRecord>;
  /** Takes a replay, which replaces all that came before, or one event, which may be a repeat. */
  readonly apply: (item: Replay | StreamEvent) => void;
}

const STOP_REASONS: Partial<Record<string, string>> = {
  retries_exhausted: 'The agent gave up after repeated errors.',
  budget_reached: 'The session has used up its budget.',
};

const BOOKKEEPING = /^(session\.(usage|updated)|system\.message)$/;

function saysSomething({ event, outcome }: ManagedAgentRecord): boolean {
  if (event.type !== 'agent.message' || !Array.isArray(event.content)) return !!outcome || !activityLabel(event);
  return event.content.some((block) => block?.type !== 'text' || block.text?.trim());
}

export function createManagedAgentReducer(): ManagedAgentReducer {
  let records: ManagedAgentRecord[] = [];
  const seen = new Set<string>();
  /** Where each tool call stands among the records. */
  const calls = new Map<string, number>();
  /** Events with no view that came before any message. The first one keeps them. */
  let opening: LoggedEvent[] = [];
  let running = false;
  let interrupted = false;
  let failure: ChatFailure | undefined;
  let closed: string | undefined;
  /** The idle event that ended the last turn, until another turn begins. */
  let lastIdle: string | undefined;
  /** The last event that the model request under way has logged. */
  let lastOfRequest: string | undefined;
  /** The tokens of requests that ended before they had logged anything. The turn's next event gets them. */
  let spareUsage: TokenUsage | undefined;

  const indexOf = (id: string) => records.findLastIndex(({ event }) => event.id === id);
  const isPrompt = ({ event }: ManagedAgentRecord) => event.type === 'user.message';

  function update(index: number | undefined, change: Partial<ManagedAgentRecord>): void {
    if (index !== undefined && records[index]) records[index] = { ...records[index], ...change };
  }

  /** The preview that is being written, or was until its model request ended. Only queued messages can follow it. */
  function previewIndex(): number {
    const index = records.findLastIndex((record) => !isPrompt(record));
    return records[index]?.preview && !records[index].outcome ? index : -1;
  }

  /** A preview that the log never confirmed was no more than an attempt. */
  function dropPreview(): void {
    const index = previewIndex();
    if (index >= 0) records.splice(index, 1);
  }

  function add(record: ManagedAgentRecord): void {
    const index = previewIndex();
    const preview = records[index];
    if (preview?.event.id === record.event.id) records[index] = record;
    // A preview stays last until it is confirmed, which keeps the order of the log.
    else if (preview && !record.preview && preview.preview !== 'ended') records.splice(index, 0, record);
    else {
      dropPreview();
      records.push(record);
    }
    if (isToolUse(record.event)) calls.set(record.event.id, indexOf(record.event.id));
  }

  function addOutput(event: LoggedEvent): void {
    add({ event, ...(spareUsage && { usage: spareUsage }) });
    lastOfRequest = event.id;
    spareUsage = undefined;
  }

  function endRequest({ model_usage }: EventOf<'span.model_request_end'>): void {
    update(previewIndex(), { preview: 'ended' });
    const usage = usageOf(model_usage);
    if (!usage) return;
    const index = lastOfRequest ? indexOf(lastOfRequest) : -1;
    if (index < 0) spareUsage = addUsage(spareUsage, usage);
    else update(index, { usage: addUsage(records[index]!.usage, usage) });
  }

  function appendPreview({ event_id, delta }: EventOf<'event_delta'>): void {
    const index = previewIndex();
    const record = records[index];
    if (record?.preview !== 'open' || record.event.id !== event_id || record.event.type !== 'agent.message') return;
    const content = [...record.event.content];
    const at = Math.min(delta.index ?? 0, content.length);
    const block = content[at];
    content[at] = { type: 'text', text: (block?.type === 'text' ? block.text : '') + delta.content.text };
    update(index, { event: { ...record.event, content } });
  }

  function completeTurn(event: LoggedEvent): void {
    dropPreview();
    const promptIndex = records.findLastIndex(isPrompt);
    // A message that is still queued gets its reply in the next turn.
    if (promptIndex < 0 || !records[promptIndex]!.event.processed_at) return;
    if (!records.slice(promptIndex + 1).some(saysSomething)) records.push({ event, outcome: 'empty' });
  }

  function endTurn(event: LoggedEvent, outcome: ManagedAgentRecord['outcome'], cause = failure): void {
    running = interrupted = false;
    lastIdle = event.id;
    lastOfRequest = spareUsage = undefined;
    if (!outcome) return completeTurn(event);
    const start = records.findLastIndex(isPrompt) + 1;
    if (start === records.length) records.push({ event });
    for (let index = start; index < records.length; index++) {
      const { event, result, outcome: earlier } = records[index]!;
      if (isToolUse(event) && !result) update(index, { outcome: earlier ?? outcome });
    }
    update(records.length - 1, { outcome, failure: cause });
  }

  function becomeIdle(event: EventOf<'session.status_idle'>): void {
    const { stop_reason: reason, stop_details: details } = event;
    if (reason.type === 'requires_action') {
      for (const id of reason.event_ids) update(calls.get(id), { awaited: true });
      return;
    }
    // No stop reason tells of an interrupt. It is known from the logged command before this event.
    if (interrupted || reason.type === 'end_turn') {
      failure = undefined;
      return endTurn(event, interrupted ? 'stopped' : undefined);
    }
    if (reason.type === 'refusal') {
      failure = undefined;
      const explanation = details?.explanation;
      return endTurn(event, 'filtered', explanation ? { code: reason.type, message: explanation } : undefined);
    }
    failure ??= { code: reason.type, message: details?.explanation ?? STOP_REASONS[reason.type] ?? reason.type };
    endTurn(event, 'error');
  }

  function close(event: LoggedEvent, reason: string): void {
    closed = reason;
    if (!running) return;
    failure ??= { code: 'terminated', message: reason };
    endTurn(event, 'error');
  }

  function keepUnknown(event: LoggedEvent): void {
    const index = records.findLastIndex(({ preview }) => !preview);
    if (index < 0) opening.push(event);
    else update(index, { unknownEvents: [...(records[index]!.unknownEvents ?? []), event] });
  }

  function log(event: LoggedEvent): void {
    switch (event.type) {
      case 'user.message':
        running = true;
        interrupted = false;
        failure = lastIdle = undefined;
        return void records.push({ event, unknownEvents: opening.splice(0) });
      case 'user.interrupt':
        interrupted = running;
        return;
      case 'user.tool_confirmation': {
        const index = calls.get(event.tool_use_id);
        // Two tabs can each log a decision or an answer. The agent acts on the first.
        if (index !== undefined && !records[index]!.confirmation && !records[index]!.result)
          update(index, { confirmation: event });
        return;
      }
      case 'agent.tool_result':
      case 'user.tool_result':
      case 'agent.mcp_tool_result':
      case 'user.custom_tool_result': {
        const index = calls.get(callIdOf(event));
        if (index === undefined) return keepUnknown(event);
        if (records[index]!.result) return;
        // The server closes the calls of an interrupted turn with errors of its own.
        return update(index, { result: event, ...(interrupted && event.is_error && { outcome: 'stopped' }) });
      }
      case 'span.model_request_start':
        lastOfRequest = undefined;
        return;
      case 'span.model_request_end':
        return endRequest(event);
      case 'session.status_running':
      case 'session.status_rescheduled':
        running = true;
        lastIdle = undefined;
        return;
      case 'session.status_idle':
        return becomeIdle(event);
      case 'session.status_terminated':
        return close(event, 'This session has ended.');
      case 'session.deleted':
        return close(event, 'This session was deleted.');
      case 'session.error':
        if (event.error.retry_status.type !== 'retrying')
          failure = { code: event.error.type, message: event.error.message };
        return add({ event });
      default:
        if (event.type === 'agent.message' || isToolUse(event) || activityLabel(event)) addOutput(event);
        else if (!BOOKKEEPING.test(event.type)) keepUnknown(event);
    }
  }

  /** An event that the replay or a command's answer has already brought. */
  function repeat(event: LoggedEvent): void {
    if (event.type === 'user.message' && event.processed_at) update(indexOf(event.id), { event });
    // The session was read before the log, so it may have been running then and idle by the log's end.
    if (event.id === lastIdle) running = false;
  }

  function replay({ events, archived, running: reportedRunning }: Replay): void {
    const currentTurn = () => records.findLast(isPrompt)?.event.id;
    const turn = currentTurn();
    const preview = records[previewIndex()];
    records = [];
    opening = [];
    seen.clear();
    calls.clear();
    running = interrupted = false;
    failure = closed = lastIdle = lastOfRequest = spareUsage = undefined;
    events.forEach(apply);
    // Deltas were missed, so the preview keeps the text it has until the log replaces it.
    if (preview && running && turn === currentTurn() && !seen.has(preview.event.id))
      records.push({ ...preview, preview: 'ended' });
    running ||= reportedRunning;
    if (archived) [closed, running] = ['This session is archived.', false];
  }

  function apply(item: Replay | StreamEvent): void {
    if (!item) return;
    if (item.type === 'replay') return replay(item);
    if (item.type === 'event_delta') return appendPreview(item);
    if (item.type === 'event_start') {
      const { id, type } = item.event;
      if (type !== 'agent.message' || seen.has(id)) return;
      return add({ event: { id, type, content: [], processed_at: '' }, preview: 'open' });
    }
    // An interrupt can have an empty ID.
    if (item.id && seen.has(item.id)) return repeat(item);
    seen.add(item.id);
    try {
      log(item);
    } catch {
      // The log keeps a malformed event for good, so failing on it would lock the reader out of the session.
      keepUnknown(item);
    }
  }

  function read(): ReducedState<ManagedAgentRecord> {
    const last = records.at(-1);
    return {
      records,
      running,
      failure,
      closed,
      openMessageId: running && last && !isPrompt(last) ? last.event.id : undefined,
    };
  }

  return { read, apply };
}
