import type { ChatPart, ToolPart } from '../../../../runtime/model/parts.js';
import type { Citations } from '../../shared/citations.js';
import { asRecords, asText } from '../../shared/loose-values.js';
import { citationsOf } from '../../shared/openai-annotations.js';
import {
  approvalRequest,
  finishedCall,
  generatedImage,
  isCall,
  startedCall,
  withOutput,
  type Item,
} from '../../shared/openai-items.js';
import type { StepRecord } from '../steps.js';
import type { StreamContext } from '../types.js';
import { createTextWriter, type TextWriter } from '../writer.js';
import { createPositions } from './positions.js';

export interface ResponseEvent {
  readonly type?: string;
  readonly output_index?: number;
  readonly item_id?: string;
  readonly summary_index?: number;
  readonly delta?: unknown;
  readonly item?: Item;
  readonly response?: {
    readonly status?: string;
    readonly store?: boolean;
    readonly output?: unknown;
    readonly usage?: unknown;
    readonly error?: unknown;
    readonly incomplete_details?: { readonly reason?: string } | null;
  };
}

type Written = Generator<ChatPart | ChatPart[]>;

/** Items that matter to the server alone, or that are shown when the response has ended. */
const NOT_SHOWN = ['mcp_list_tools', 'compaction', 'mcp_approval_request'];
const NOT_RUNNABLE = 'The client cannot run this kind of tool, so it did not run.';

const wordsOf = ({ text, refusal }: NonNullable<Item['content']>[number]) => text ?? refusal ?? '';

/** The places of a block's annotations count from the start of that block. */
function citationsIn(content: NonNullable<Item['content']>, text: string): Citations {
  let offset = 0;
  const cited = content.map((block, index) => {
    const start = offset;
    offset += wordsOf(block).length;
    const own = text.slice(start, index === content.length - 1 ? undefined : offset);
    const { sources, marks } = citationsOf(block.annotations ?? [], own);
    return { sources, marks: marks.map((mark) => ({ ...mark, start: start + mark.start, end: start + mark.end })) };
  });
  return { sources: cited.flatMap(({ sources }) => sources), marks: cited.flatMap(({ marks }) => marks) };
}

/** An item that means something only to a server that has stored it. */
function isReference({ type, encrypted_content, content }: Item): boolean {
  return type === 'image_generation_call' || (type === 'reasoning' && !encrypted_content && !content?.length);
}

/** Reads a response's output. */
export function createOutputReader(claimCallId: StreamContext['claimCallId']) {
  const positions = createPositions();
  const writers = new Map<number, TextWriter>();
  const calls = new Map<number, ToolPart>();
  const items = new Map<number, Item>();
  /** The positions of the texts and thoughts that have been written. */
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

  function* finishText(index: number, item: Item): Written {
    const writer = writerAt(index);
    const content = item.content ?? [];
    if (!streamed.has(index)) yield* writer.say(content.map(wordsOf).join(''));
    yield* writer.end((text) => citationsIn(content, text));
  }

  function* finishThoughts(index: number, { summary, content }: Item): Written {
    const writer = writerAt(index);
    const blocks = asRecords(summary).length ? summary : content;
    const pieces = streamed.has(index) ? [] : asRecords(blocks).flatMap(({ text }) => asText(text) ?? []);
    yield* writer.think(pieces.join('\n\n'));
    yield* writer.end();
  }

  function* finishItem(index: number, item: Item): Written {
    const answered = item.call_id && [...items].findLast(([, call]) => isCall(call) && call.call_id === item.call_id);
    items.set(index, item);
    if (item.type === 'message') yield* finishText(index, item);
    else if (item.type === 'reasoning') yield* finishThoughts(index, item);
    else if (isCall(item)) {
      const call = update(index, finishedCall(item, callAt(index, item).toolCallId));
      // No function runs before the response is whole, so until then a Stop must not leave one that may have run.
      yield item.type === 'function_call' && call.state === 'input' ? { ...call, state: 'input-streaming' } : call;
      yield* generatedImage(item);
    } else if (answered) yield update(answered[0], withOutput(calls.get(answered[0])!, item));
    else if (!NOT_SHOWN.includes(item.type)) yield { type: 'unknown', raw: item };
  }

  function* read({ type, output_index, item_id, summary_index, delta, item }: ResponseEvent): Written {
    const piece = asText(delta) ?? '';
    const nameOf = (type: string) => ({ type, index: output_index, ids: [item_id, item?.id, item?.call_id] });
    function writerFor(type: string): TextWriter {
      const index = positions.of(nameOf(type));
      if (piece) streamed.add(index);
      return writerAt(index);
    }
    switch (type) {
      case 'response.output_item.added': {
        if (!item?.type) break;
        const index = positions.of(nameOf(item.type), (known) => !items.has(known));
        if (isCall(item)) yield callAt(index, item);
        break;
      }
      case 'response.output_text.delta':
      case 'response.refusal.delta':
        yield* writerFor('message').say(piece);
        break;
      case 'response.reasoning_summary_part.added':
        if (summary_index) yield* writerFor('reasoning').think('\n\n');
        break;
      case 'response.reasoning_summary_text.delta':
      case 'response.reasoning_text.delta':
        yield* writerFor('reasoning').think(piece);
        break;
      case 'response.function_call_arguments.delta': {
        const index = positions.of(nameOf('function_call'));
        const call = calls.get(index);
        if (call?.state === 'input-streaming')
          yield update(index, { ...call, input: (asText(call.input) ?? '') + piece });
        break;
      }
      case 'response.output_item.done': {
        if (!item?.type) break;
        const isSameCall = (known: number) => (items.get(known) ?? item).call_id === item.call_id;
        const index = positions.of(nameOf(item.type), isSameCall);
        if (!items.has(index)) yield* finishItem(index, item);
      }
    }
  }

  /** Takes from the response's last event what no event of its own has finished. Some servers send items only there. */
  function* finish(output: unknown): Written {
    const known = positions.byType();
    for (const item of asRecords(output) as Item[]) {
      if (!asText(item.type)) continue;
      const index = known.get(item.type)?.shift() ?? positions.add(item.type);
      if (!items.has(index)) yield* finishItem(index, item);
    }
    for (const writer of writers.values()) yield* writer.end();
  }

  /** The items to send back. A picture is sent as a reference, so that the thread does not hold it twice. */
  function recordOf(isStored: boolean): StepRecord {
    const kept = [...items]
      .sort(([a], [b]) => a - b)
      .filter(([, item]) => isStored || !isReference(item))
      .map(([index, item]) => {
        if (item.type === 'image_generation_call') return { type: item.type, id: item.id };
        return item.type === 'function_call' ? { ...item, call_id: calls.get(index)!.toolCallId } : item;
      });
    // The API refuses thoughts that led to nothing.
    const sent = kept.slice(0, kept.findLastIndex(({ type }) => type !== 'reasoning') + 1);
    return sent.length ? { items: sent } : {};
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
      if (call?.state !== 'input') return [];
      if (item.type === 'function_call') return call;
      return index < lastText ? { ...call, state: 'output' } : { ...call, state: 'error', error: NOT_RUNNABLE };
    });
  }

  return { read, finish, recordOf, lastParts };
}
