import { AIMessageChunk, type AIMessage, type BaseMessage, type ToolMessage } from '@langchain/core/messages';
import type { MessageDraft, PartDraft } from '../../../runtime/adapter/draft.js';
import { countContent } from '../../../runtime/conversation/endings.js';
import { dataUrl } from '../../../runtime/conversation/files.js';
import type { OutsideMessage } from '../../../runtime/conversation/outside.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import type { FilePart, ToolPart } from '../../../runtime/model/parts.js';
import { endingOfFinishReason } from '../shared/finish-reasons.js';
import { draftParts } from '../shared/projection.js';
import { replyTextParts } from '../shared/server.js';

type Block = Readonly<Record<string, unknown>>;

const ACTORS: Readonly<Record<string, ChatActor>> = { human: 'user', ai: 'assistant', system: 'system' };

/** What stands in for the media type of a block that has none. */
const MEDIA_TYPES: Readonly<Record<string, string>> = {
  image: 'image/*',
  audio: 'audio/*',
  video: 'video/*',
  file: 'application/octet-stream',
  'text-plain': 'text/plain',
};

/** How a reply that was cut short ended. */
export interface Ended {
  readonly messageId: string;
  readonly ending: 'stopped' | 'failed';
}

/** What Ghost stores in a message's `response_metadata.ghost`, which no model is sent. */
export interface Marks {
  /** About the turn before this message. LangGraph forgets that a run broke off as soon as another begins. */
  readonly ended?: Ended;
  /** The message as the application appended it. */
  readonly outside?: OutsideMessage;
}

export function marksOf(message: BaseMessage | undefined): Marks {
  const marks = (message?.response_metadata as Block | undefined)?.ghost;
  return isRecord(marks) ? marks : {};
}

const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);

export function callsOf(message: BaseMessage): NonNullable<AIMessage['tool_calls']> {
  const calls = (message as AIMessage)?.tool_calls;
  return Array.isArray(calls) ? calls.filter((call) => !!call) : [];
}

export function isToolMessage(message: BaseMessage): message is ToolMessage {
  return message?.type === 'tool';
}

/** A rejection is stored as a failed tool message. Only the reviewer's mark on it tells the two apart. */
export function isDenial(message: BaseMessage): boolean {
  const { lc_source: source, lc_data: data } = message.additional_kwargs ?? {};
  return source === 'hitl_interrupt_decision' && isRecord(data) && data.decision === 'reject';
}

/** The calls of the last turn that have no result, oldest first. */
export function openCalls(messages: readonly BaseMessage[]) {
  const turn = messages.slice(messages.findLastIndex((message) => message?.type === 'human') + 1);
  return turn.reduce<{ messageId: string; id?: string; name: string; args: unknown }[]>(
    (open, message) =>
      isToolMessage(message)
        ? open.filter(({ id }) => id !== message.tool_call_id)
        : [...open, ...callsOf(message).map((call) => ({ ...call, messageId: message.id! }))],
    [],
  );
}

function fileOf(block: Block, fallbackType: string): FilePart {
  const mediaType = textOf(block.mimeType) ?? fallbackType;
  const data = textOf(block.data);
  const url = textOf(block.url) ?? (data && dataUrl(mediaType, data));
  const name = isRecord(block.metadata) ? textOf(block.metadata.filename ?? block.metadata.name) : undefined;
  return { type: 'file', mediaType, url, name };
}

function toolOf(id: unknown, name: unknown, rest: Omit<ToolPart, 'type' | 'toolCallId' | 'toolName'>): ToolPart {
  return { type: 'tool', toolCallId: textOf(id) ?? '', toolName: textOf(name) ?? '', ...rest };
}

const callStateIn = (message: BaseMessage) => (AIMessageChunk.isInstance(message) ? 'input-streaming' : 'input');

function partsOf(block: Block, message: BaseMessage, isLast: boolean): PartDraft[] {
  if (block.type === 'redacted_thinking' || (isRecord(block.value) && block.value.type === 'redacted_thinking'))
    return [];
  // A reviewer's edit changes `tool_calls` and leaves the block as the model wrote it.
  const input = () => callsOf(message).find(({ id }) => id === block.id)?.args ?? block.args;
  switch (block.type) {
    case 'text': {
      const text = { type: 'text', text: textOf(block.text) ?? '' } as const;
      return message.type === 'ai' ? replyTextParts(text, AIMessageChunk.isInstance(message)) : text.text ? [text] : [];
    }
    case 'reasoning':
    case 'thinking':
      return [{ type: 'reasoning', text: textOf(block.reasoning ?? block.thinking) ?? '', streaming: isLast }];
    case 'tool_call':
    case 'tool_use':
      return [toolOf(block.id, block.name, { state: callStateIn(message), input: input() })];
    case 'tool_call_chunk':
      return [toolOf(block.id, block.name, { state: 'input-streaming', input: input() })];
    case 'invalid_tool_call':
      return [toolOf(block.id, block.name, { state: 'error', input: block.args, error: textOf(block.error) })];
    default: {
      const mediaType = MEDIA_TYPES[String(block.type)];
      return [typeof mediaType === 'string' ? fileOf(block, mediaType) : { type: 'unknown', raw: block }];
    }
  }
}

function resultOf(message: ToolMessage): PartDraft {
  const result = { type: 'tool-result', toolCallId: message.tool_call_id } as const;
  return message.status === 'error'
    ? { ...result, state: 'error', error: message.text }
    : { ...result, state: 'output', output: message.content };
}

/** LangChain's translation to standard blocks gives up on a whole message for one malformed block or call. */
function blocksOf(message: BaseMessage): readonly Block[] {
  const { content, tool_calls: calls } = message as AIMessage;
  const isSound = (list: unknown) => !Array.isArray(list) || list.every(isRecord);
  if (isSound(content) && isSound(calls)) return message.contentBlocks as readonly Block[];
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

/** Each provider has its own name for the finish reason. */
export function endingOf({ response_metadata: metadata }: BaseMessage): Pick<MessageDraft, 'ending'> {
  const { finish_reason, stop_reason, finishReason, stopReason, done_reason } = (metadata ?? {}) as Block;
  const ending = endingOfFinishReason(finish_reason ?? stop_reason ?? finishReason ?? stopReason ?? done_reason);
  return ending ? { ending } : {};
}

export function draftOf(message: BaseMessage): MessageDraft | undefined {
  if (message.type === 'remove') return undefined;
  const id = message.id ?? '';
  if (isToolMessage(message)) return { id, actor: 'assistant', parts: [resultOf(message)] };
  const { outside } = marksOf(message);
  if (outside) return { ...outside, id };
  const blocks = blocksOf(message);
  const parts = draftParts(blocks, (block, index) => partsOf(block, message, index === blocks.length - 1));
  for (const call of callsOf(message)) {
    if (!blocks.some((block) => block?.id === call.id))
      parts.push(toolOf(call.id, call.name, { state: callStateIn(message), input: call.args }));
  }
  return { id, actor: ACTORS[message.type] ?? 'assistant', parts, ...endingOf(message) };
}

/** Whether a run wrote this message, and it says something to the reader. */
export function isReply(message: BaseMessage): boolean {
  if (message?.type !== 'ai' || marksOf(message).outside) return false;
  try {
    return countContent([draftOf(message) as ChatMessage]) > 0;
  } catch {
    // It shows as a message that could not be read.
    return true;
  }
}
