// Reads a run's events, and puts a reply together from its chunks.

import { AIMessageChunk, type BaseMessage, type ToolCallChunk } from '@langchain/core/messages';
import type { Message } from '@langchain/langgraph-sdk';
import { isRecord } from '../../../runtime/equal.js';
import { asText } from '../shared/loose-values.js';
import { instanceOf } from './records.js';

/** Part of a reply. Its calls are kept apart, because LangChain parses all of their arguments again whenever two chunks join. */
export interface Piece {
  readonly chunk: AIMessageChunk;
  readonly calls: readonly ToolCallChunk[];
}

/** `namespace` names the subgraph that an event is from. It is empty for the graph itself. */
export type RunEvent = { readonly id?: string; readonly namespace?: string; readonly agent?: string } & (
  | { readonly type: 'piece'; readonly piece: Piece }
  | { readonly type: 'result'; readonly message: BaseMessage; readonly task: string }
  | { readonly type: 'values' | 'error' | 'other'; readonly data?: unknown }
);

/** Within a graph's own events: a subgraph's namespace has several segments, and a model that a tool calls runs in the node `tools`. */
const isInnerWork = (namespace: string) => namespace.includes('|') || namespace.startsWith('tools:');

function eventOf(event: string, data: unknown, graph: string): RunEvent {
  if (event === 'values' || event === 'error') return { type: event, data };
  const [record, metadata] = event === 'messages' && Array.isArray(data) ? (data as unknown[]) : [];
  if (!isRecord(record) || typeof record.id !== 'string') return { type: 'other' };
  const {
    langgraph_checkpoint_ns: given,
    lc_source: middleware,
    lc_agent_name: agent,
  } = isRecord(metadata) ? metadata : {};
  const task = typeof given === 'string' ? given : '';
  const namespace = graph ? task.slice(graph.length + 1) : task;
  if (record.type === 'tool' && !namespace.includes('|'))
    return { type: 'result', message: instanceOf(record as unknown as Message), task };
  // A middleware names itself when it calls a model for its own ends, such as a summary.
  if ((record.type !== 'ai' && record.type !== 'AIMessageChunk') || isInnerWork(namespace) || middleware)
    return { type: 'other' };
  const { id, content, additional_kwargs, response_metadata, tool_call_chunks } = record as unknown as AIMessageChunk;
  const chunk = new AIMessageChunk({ id, content: content ?? '', additional_kwargs, response_metadata });
  const calls = Array.isArray(tool_call_chunks) ? tool_call_chunks.filter(isRecord) : [];
  return { type: 'piece', piece: { chunk, calls }, agent: asText(agent) };
}

export async function* readRunEvents(
  stream: AsyncIterable<{ id?: string; event: string; data: unknown }>,
): AsyncGenerator<RunEvent> {
  for await (const { id, event, data } of stream) {
    const [mode, ...segments] = String(event).split('|');
    const namespace = segments.join('|');
    yield { ...eventOf(mode!, data, namespace), id, namespace };
  }
}

/** LangChain would add a block for each piece of plain text that follows a list, as all of Gemini's answer does after thinking. */
function joinChunks(earlier: AIMessageChunk, later: AIMessageChunk): AIMessageChunk {
  const { id, content: text, additional_kwargs, response_metadata } = later;
  if (typeof earlier.content === 'string' || typeof text !== 'string' || !text) return earlier.concat(later);
  const last = earlier.content.at(-1);
  const index = last?.type === 'text' && last.index !== undefined ? last.index : `text-${earlier.content.length}`;
  const content = [{ type: 'text', text, index }];
  return earlier.concat(new AIMessageChunk({ id, content, additional_kwargs, response_metadata }));
}

export function joinPieces(earlier: Piece, later: Piece): Piece {
  const calls = [...earlier.calls];
  for (const next of later.calls) {
    const at = calls.findLastIndex(({ id, index }) => index === next.index && (!next.id || !id || id === next.id));
    const call = calls[at];
    if (!call) calls.push(next);
    else {
      const args = (call.args ?? '') + (next.args ?? '');
      calls[at] = { ...call, id: call.id || next.id, name: call.name || next.name, args };
    }
  }
  return { chunk: joinChunks(earlier.chunk, later.chunk), calls };
}

export function mergeEvents(earlier: RunEvent, later: RunEvent): RunEvent | undefined {
  if (earlier.type !== 'piece' || later.type !== 'piece') return undefined;
  if (earlier.piece.chunk.id !== later.piece.chunk.id || earlier.namespace !== later.namespace) return undefined;
  return { ...later, piece: joinPieces(earlier.piece, later.piece) };
}

export function messageOfPiece({ chunk, calls }: Piece): BaseMessage {
  if (!calls.length) return chunk;
  const { id, content, additional_kwargs, response_metadata } = chunk;
  return new AIMessageChunk({ id, content, additional_kwargs, response_metadata, tool_call_chunks: [...calls] });
}
