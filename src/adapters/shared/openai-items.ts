// The output items of OpenAI's Responses API that are calls of some kind, as parts.

import { messageOf } from '../../../runtime/adapter/failure.js';
import type { ChatPart, ToolPart } from '../../../runtime/model/parts.js';
import { parseArguments } from './loose-values.js';
import type { Annotation } from './openai-annotations.js';

export interface Item {
  readonly type: string;
  readonly id?: string;
  readonly call_id?: string | null;
  readonly approval_request_id?: string | null;
  readonly status?: string;
  readonly name?: string;
  readonly server_label?: string;
  readonly arguments?: unknown;
  readonly error?: unknown;
  readonly content?: readonly { text?: string; refusal?: string; annotations?: readonly Annotation[] }[];
  readonly [field: string]: unknown;
}

/** Where the hosted tools keep what they were given, and what they found. */
const INPUT_FIELDS = ['action', 'queries', 'code', 'operation', 'input', 'revised_prompt'];
const OUTPUT_FIELDS = ['output', 'outputs', 'results'];

const firstOf = (item: Item, fields: readonly string[]) =>
  fields.map((field) => item[field]).find((value) => value != null);

export const isCall = ({ type }: Item) => type.endsWith('_call');

/** An approval shows which server is asked, as well as which tool. */
function nameOf({ type, name, server_label }: Item): string {
  return [server_label, name ?? type.replace(/_call$/, '')].filter(Boolean).join('.');
}

function inputOf(item: Item): unknown {
  if (item.arguments !== undefined) return parseArguments(item.arguments);
  const field = INPUT_FIELDS.find((name) => item[name] != null);
  return field && (field === 'action' ? item.action : { [field]: item[field] });
}

export function startedCall(item: Item, toolCallId: string): ToolPart {
  const state = item.type === 'function_call' ? 'input-streaming' : 'running';
  return { type: 'tool', toolCallId, toolName: nameOf(item), state };
}

/** A call with a `call_id` has its result in another item, from the server or from the client. */
export function finishedCall(item: Item, toolCallId: string): ToolPart {
  const call = { type: 'tool', toolCallId, toolName: nameOf(item), input: inputOf(item) } as const;
  if (item.error || item.status === 'failed') return { ...call, state: 'error', error: messageOf(item.error) };
  if (item.type === 'function_call' && item.status === 'incomplete') return { ...call, state: 'input-streaming' };
  return item.call_id ? { ...call, state: 'input' } : withOutput(call, item);
}

export function withOutput(call: Omit<ToolPart, 'state'>, item: Item): ToolPart {
  return { ...call, state: 'output', output: firstOf(item, OUTPUT_FIELDS) };
}

export function approvalRequest(item: Item): ToolPart {
  const id = item.id ?? '';
  const call = { type: 'tool', toolCallId: id, toolName: nameOf(item), input: inputOf(item) } as const;
  return { ...call, state: 'approval', approval: { id, state: 'pending' } };
}

export function generatedImage({ type, result, output_format }: Item): ChatPart[] {
  if (type !== 'image_generation_call' || typeof result !== 'string') return [];
  const mediaType = `image/${typeof output_format === 'string' ? output_format : 'png'}`;
  return [{ type: 'file', mediaType, url: `data:${mediaType};base64,${result}` }];
}
