import { AIMessageChunk, type AIMessage, type BaseMessage, type ToolMessage } from '@langchain/core/messages';
import type { MessageDraft, PartDraft, SubagentDraft } from '../../../runtime/adapter/draft.js';
import { usageOf } from '../../../runtime/adapter/usage.js';
import { countContent } from '../../../runtime/conversation/endings.js';
import { dataUrl } from '../../../runtime/conversation/files.js';
import type { OutsideMessage } from '../../../runtime/conversation/outside.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatActor, ChatMessage } from '../../../runtime/model/message.js';
import type { FilePart, ToolPart } from '../../../runtime/model/parts.js';
import { endingOfFinishReason, failureOfFinishReason } from '../shared/finish-reasons.js';
import { asText } from '../shared/loose-values.js';
import { withMentions } from '../shared/mentions.js';
import { draftParts } from '../shared/projection.js';
import { joinTextBlocks, type BlockOrPart } from '../shared/text-blocks.js';
import { blocksOf, type Block } from './blocks.js';
import { citationsIn, groundingOf } from './citations.js';
import { providerParts } from './provider-blocks.js';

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

export function callsOf(message: BaseMessage): NonNullable<AIMessage['tool_calls']> {
  const calls = (message as AIMessage)?.tool_calls;
  return Array.isArray(calls) ? calls.filter((call) => !!call) : [];
}

export function isToolMessage(message: BaseMessage): message is ToolMessage {
  return message?.type === 'tool';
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
  const mediaType = asText(block.mimeType) ?? fallbackType;
  const data = asText(block.data);
  const url = asText(block.url) ?? (data && dataUrl(mediaType, data));
  const name = isRecord(block.metadata) ? asText(block.metadata.filename ?? block.metadata.name) : undefined;
  return { type: 'file', mediaType, url, name };
}

function toolOf(id: unknown, name: unknown, rest: Omit<ToolPart, 'type' | 'toolCallId' | 'toolName'>): ToolPart {
  return { type: 'tool', toolCallId: asText(id) ?? '', toolName: asText(name) ?? '', ...rest };
}

const callStateIn = (message: BaseMessage) => (AIMessageChunk.isInstance(message) ? 'input-streaming' : 'input');

/** A reply's text. Neighbouring blocks are one text, unless the provider gave each an ID of its own. */
function textBlockOf(blocks: readonly Block[], index: number, message: BaseMessage): BlockOrPart {
  const block = blocks[index]!;
  const streaming = AIMessageChunk.isInstance(message) && index === blocks.length - 1;
  const text = { text: asText(block.text) ?? '', streaming };
  const cited = citationsIn(block, text, groundingOf(message.response_metadata));
  return { type: 'text-block', ...text, ...cited, continues: block.id === blocks[index - 1]?.id };
}

function partsOf(blocks: readonly Block[], index: number, message: BaseMessage): BlockOrPart[] {
  const block = blocks[index]!;
  const isLast = index === blocks.length - 1;
  if (block.type === 'redacted_thinking' || (isRecord(block.value) && block.value.type === 'redacted_thinking'))
    return [];
  const fromProvider = providerParts(block, index);
  if (fromProvider) return fromProvider;
  // A reviewer's edit changes `tool_calls` and leaves the block as the model wrote it.
  const input = () => callsOf(message).find(({ id }) => id === block.id)?.args ?? block.args ?? block.input;
  switch (block.type) {
    case 'text':
      if (message.type === 'ai') return [textBlockOf(blocks, index, message)];
      return asText(block.text) ? [{ type: 'text', text: block.text as string }] : [];
    case 'refusal':
      return [{ type: 'text-block', text: asText(block.refusal) ?? '' }];
    case 'reasoning':
    case 'thinking':
      return [{ type: 'reasoning', text: asText(block.reasoning ?? block.thinking) ?? '', streaming: isLast }];
    case 'tool_call':
    case 'tool_use':
      return [toolOf(block.id, block.name, { state: callStateIn(message), input: input() })];
    case 'tool_call_chunk':
      return [toolOf(block.id, block.name, { state: 'input-streaming', input: input() })];
    case 'invalid_tool_call':
      return [toolOf(block.id, block.name, { state: 'error', input: block.args, error: asText(block.error) })];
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

/** Each provider has its own name for the finish reason. */
function finishReasonOf({ response_metadata: metadata }: BaseMessage): unknown {
  const { finish_reason, stop_reason, finishReason, stopReason, done_reason, incomplete_details } = (metadata ??
    {}) as Block;
  const incomplete = isRecord(incomplete_details) ? incomplete_details.reason : undefined;
  return finish_reason ?? stop_reason ?? finishReason ?? stopReason ?? done_reason ?? incomplete;
}

export function endingOf(message: BaseMessage): Pick<MessageDraft, 'ending'> {
  const reason = finishReasonOf(message);
  const ending = failureOfFinishReason(reason) ? 'failed' : endingOfFinishReason(reason);
  return ending ? { ending } : {};
}

/** A middleware writes in the user's place, as with a summary of the turns that it removed, and names itself as the source. */
function actorOf({ type, additional_kwargs: marks }: BaseMessage): ChatActor {
  return type === 'human' && marks?.lc_source ? 'system' : (ACTORS[type] ?? 'assistant');
}

type Subagents = readonly (readonly [toolCallId: string, subagent: SubagentDraft<BaseMessage>])[];

const subagentsOf = new WeakMap<BaseMessage, Subagents>();
const copies = new WeakMap<BaseMessage, BaseMessage>();

/** A copy of the message whose calls have these transcripts. It is the same copy for as long as they are the same. */
export function withSubagents(message: BaseMessage, subagents: Subagents): BaseMessage {
  const before = copies.get(message);
  const known = before && subagentsOf.get(before)!;
  if (
    known?.length === subagents.length &&
    subagents.every(([id, draft], at) => known[at]![0] === id && known[at]![1] === draft)
  )
    return before!;
  const copy = Object.assign(Object.create(Object.getPrototypeOf(message) as object) as BaseMessage, message);
  copies.set(message, copy);
  subagentsOf.set(copy, subagents);
  return copy;
}

/** Deep Agents names the sub-agent in the call. */
function withTranscript(part: PartDraft, message: BaseMessage): PartDraft {
  const subagent = part.type === 'tool' && subagentsOf.get(message)?.find(([id]) => id === part.toolCallId)?.[1];
  if (!subagent) return part;
  const name = (isRecord(part.input) && asText(part.input.subagent_type)) || subagent.name;
  return { ...part, subagent: { ...subagent, name } };
}

export function draftOf(message: BaseMessage): MessageDraft | undefined {
  if (message.type === 'remove') return undefined;
  const id = message.id ?? '';
  if (isToolMessage(message)) return { id, actor: 'assistant', parts: [resultOf(message)] };
  const { outside } = marksOf(message);
  if (outside) return { ...outside, id };
  const blocks = blocksOf(message);
  const parts = joinTextBlocks(draftParts(blocks, (_, index) => partsOf(blocks, index, message)));
  if (message.type === 'human')
    return { id, actor: actorOf(message), parts: withMentions(parts, message.additional_kwargs) };
  const drawn = new Set(parts.map((part) => part.type === 'tool' && part.toolCallId));
  for (const call of callsOf(message)) {
    if (!drawn.has(call.id ?? ''))
      parts.push(toolOf(call.id, call.name, { state: callStateIn(message), input: call.args }));
  }
  const failure = failureOfFinishReason(finishReasonOf(message));
  if (failure) parts.push({ type: 'error', ...failure });
  const usage = usageOf((message as AIMessage).usage_metadata);
  return {
    id,
    actor: actorOf(message),
    parts: parts.map((part) => withTranscript(part, message)),
    ...endingOf(message),
    ...(usage && { usage }),
  };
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
