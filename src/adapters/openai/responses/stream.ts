import { DISCONNECTED, errorOf, messageOf } from '../../../../runtime/adapter/failure.js';
import { usageOf } from '../../../../runtime/adapter/usage.js';
import type { ChatPart, ToolPart } from '../../../../runtime/model/parts.js';
import { endingOfFinishReason } from '../../shared/finish-reasons.js';
import { responseError } from '../../shared/http.js';
import { citationsOf } from '../../shared/openai-annotations.js';
import { DONE, parseEvent, streamEvents } from '../events.js';
import type { StepRecord } from '../steps.js';
import type { ReadStream, StreamContext } from '../types.js';
import { createTextWriter, type TextWriter } from '../writer.js';
import {
  approvalRequest,
  finishedCall,
  generatedImage,
  isCall,
  startedCall,
  withOutput,
  type Item,
} from '../../shared/openai-items.js';

interface ResponseEvent {
  readonly type?: string;
  readonly output_index?: number;
  readonly summary_index?: number;
  readonly delta?: unknown;
  readonly item?: Item;
  readonly response?: { usage?: unknown; error?: unknown; incomplete_details?: { reason?: string } | null };
}

/** Items that matter to the server alone, or that are shown when the response has ended. */
const NOT_SHOWN = ['mcp_list_tools', 'compaction', 'mcp_approval_request'];
const NOT_RUNNABLE = 'The client cannot run this kind of tool, so it did not run.';

/** Reads a response's output. Items are known by their position, because some proxies give each event another item ID. */
function createOutputReader(claimCallId: StreamContext['claimCallId']) {
  const writers = new Map<number, TextWriter>();
  const calls = new Map<number, ToolPart>();
  const items = new Map<number, Item>();
  /** The positions of the texts that came in deltas. */
  const streamed = new Set<number>();

  function writerAt(index: number): TextWriter {
    if (!writers.has(index)) writers.set(index, createTextWriter());
    return writers.get(index)!;
  }

  function update(index: number, call: ToolPart): ToolPart {
    calls.set(index, call);
    return call;
  }

  function callAt(index: number, item: Item): ToolPart {
    const claim = () => item.approval_request_id ?? claimCallId(item.call_id ?? item.id);
    return calls.get(index) ?? update(index, startedCall(item, claim()));
  }

  function* finishText(index: number, { content = [] }: Item): Generator<ChatPart> {
    const writer = writerAt(index);
    if (!streamed.has(index)) yield* writer.say(content.map(({ text, refusal }) => text ?? refusal ?? '').join(''));
    const annotations = content.flatMap((block) => block.annotations ?? []);
    yield* writer.end((text) => citationsOf(annotations, text));
  }

  function* finishItem(index: number, item: Item): Generator<ChatPart> {
    const answered = item.call_id && [...items].findLast(([, call]) => isCall(call) && call.call_id === item.call_id);
    items.set(index, item);
    if (item.type === 'message') yield* finishText(index, item);
    else if (item.type === 'reasoning') yield* writerAt(index).end();
    else if (isCall(item)) {
      yield update(index, finishedCall(item, callAt(index, item).toolCallId));
      yield* generatedImage(item);
    } else if (answered) yield update(answered[0], withOutput(calls.get(answered[0])!, item));
    else if (!NOT_SHOWN.includes(item.type)) yield { type: 'unknown', raw: item };
  }

  function* read({ type, output_index: index = 0, summary_index, delta, item }: ResponseEvent): Generator<ChatPart> {
    const piece = typeof delta === 'string' ? delta : '';
    switch (type) {
      case 'response.output_item.added':
        if (item?.type && isCall(item)) yield callAt(index, item);
        break;
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        streamed.add(index);
        yield* writerAt(index).say(piece);
        break;
      case 'response.reasoning_summary_part.added':
        if (summary_index) yield* writerAt(index).think('\n\n');
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        yield* writerAt(index).think(piece);
        break;
      case 'response.function_call_arguments.delta': {
        const call = calls.get(index);
        if (call) yield update(index, { ...call, input: `${(call.input as string) ?? ''}${piece}` });
        break;
      }
      case 'response.output_item.done':
        if (item?.type) yield* finishItem(index, item);
    }
  }

  /** The items to send back. A picture is sent as a reference, so that the thread does not hold it twice. */
  function recordOf(): StepRecord {
    const kept = [...items].map(([index, item]) => {
      if (item.type === 'image_generation_call') return { type: item.type, id: item.id };
      return item.type === 'function_call' ? { ...item, call_id: calls.get(index)!.toolCallId } : item;
    });
    return { items: kept };
  }

  /**
   * What only the end of the response decides. A call of a kind that no browser tool answers ran on the server if the model
   * went on to write, as with xAI's searches, and otherwise waits for a client that Ghost is not.
   */
  function lastParts(): ToolPart[] {
    const lastText = Math.max(-1, ...[...items].flatMap(([index, { type }]) => (type === 'message' ? index : [])));
    return [...items].flatMap(([index, item]): ToolPart | [] => {
      if (item.type === 'mcp_approval_request') return approvalRequest(item);
      const call = calls.get(index);
      if (call?.state !== 'input' || item.type === 'function_call') return [];
      return index < lastText ? { ...call, state: 'output' } : { ...call, state: 'error', error: NOT_RUNNABLE };
    });
  }

  return { read, recordOf, lastParts };
}

/** Translates a streamed response, and throws if it ends before the server has finished. */
export const readResponse: ReadStream = async function* (response, { address, claimCallId }) {
  const output = createOutputReader(claimCallId);
  let hasBegun = false;
  for await (const raw of streamEvents(response)) {
    if (raw.data === DONE) break;
    const event: ResponseEvent = parseEvent(raw);
    if (!event.type?.startsWith('response.')) {
      if (hasBegun && event.type !== 'keepalive') yield { type: 'unknown', raw: event };
      continue;
    }
    hasBegun = true;
    yield* output.read(event);
    if (!/^response\.(completed|incomplete|failed)$/.test(event.type)) continue;

    const usage = usageOf(event.response?.usage);
    if (usage) yield { type: 'usage', usage };
    if (event.type === 'response.failed') throw new Error(messageOf(event.response?.error));
    const ending = endingOfFinishReason(event.response?.incomplete_details?.reason);
    // A decision must be sent with the items of its response, so only a whole response asks for one.
    if (!ending) yield [...output.lastParts(), { type: 'private', data: output.recordOf() } as const];
    return ending;
  }
  throw hasBegun ? errorOf(DISCONNECTED) : responseError(address, { status: response.status });
};
