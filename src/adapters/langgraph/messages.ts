import type { AIMessage, BaseMessage, MessageContent, ToolMessage } from '@langchain/core/messages';
import type { MessageDraft, PartDraft } from '../../../runtime/adapter/draft.js';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatActor } from '../../../runtime/model/message.js';
import type { FilePart, ToolPart } from '../../../runtime/model/parts.js';
import { base64In, dataUrl, mediaKindOf, type AddressedFile } from '../shared/attachments.js';
import { draftParts } from '../shared/projection.js';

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

const textOf = (value: unknown) => (typeof value === 'string' ? value : undefined);

export function callsOf(message: BaseMessage): NonNullable<AIMessage['tool_calls']> {
  const calls = (message as AIMessage)?.tool_calls;
  return Array.isArray(calls) ? calls.filter((call) => !!call) : [];
}

export function isToolMessage(message: BaseMessage): message is ToolMessage {
  return message?.type === 'tool';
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

function partsOf(block: Block, message: BaseMessage, isLast: boolean): PartDraft[] {
  if (block.type === 'redacted_thinking' || (isRecord(block.value) && block.value.type === 'redacted_thinking'))
    return [];
  // A reviewer's edit changes `tool_calls` and leaves the block as the model wrote it.
  const input = () => callsOf(message).find(({ id }) => id === block.id)?.args ?? block.args;
  switch (block.type) {
    case 'text':
      return block.text ? [{ type: 'text', text: textOf(block.text) ?? '' }] : [];
    case 'reasoning':
    case 'thinking':
      return [{ type: 'reasoning', text: textOf(block.reasoning ?? block.thinking) ?? '', streaming: isLast }];
    case 'tool_call':
    case 'tool_use':
      return [toolOf(block.id, block.name, { state: 'input', input: input() })];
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

/** A user's text and files as LangChain's standard content blocks. */
export function contentOf(text: string, files: readonly AddressedFile[]): MessageContent {
  const blocks = files.map(({ url, mediaType, name }) => {
    const data = base64In(url);
    const source = data === undefined ? { url } : { data };
    return { type: mediaKindOf(mediaType) ?? 'file', mimeType: mediaType, metadata: { filename: name }, ...source };
  });
  return text ? [{ type: 'text', text }, ...blocks] : blocks;
}

/** A user's message with new text and the same files. */
export function withText({ content }: BaseMessage, text: string): MessageContent {
  const files = typeof content === 'string' ? [] : content.filter((block) => block?.type !== 'text');
  return files.length ? [{ type: 'text', text }, ...files] : text;
}

/** LangChain's translation to standard blocks gives up on a whole message for one malformed block or call. */
function blocksOf(message: BaseMessage): readonly Block[] {
  const { content, tool_calls: calls } = message as AIMessage;
  const isSound = (list: unknown) => !Array.isArray(list) || list.every(isRecord);
  if (isSound(content) && isSound(calls)) return message.contentBlocks as readonly Block[];
  return typeof content === 'string' ? [{ type: 'text', text: content }] : content;
}

export function draftOf(message: BaseMessage): MessageDraft | undefined {
  if (message.type === 'remove') return undefined;
  const id = message.id ?? '';
  if (isToolMessage(message)) return { id, actor: 'assistant', parts: [resultOf(message)] };
  const blocks = blocksOf(message);
  const parts = draftParts(blocks, (block, index) => partsOf(block, message, index === blocks.length - 1));
  for (const call of callsOf(message)) {
    if (!blocks.some((block) => block?.id === call.id))
      parts.push(toolOf(call.id, call.name, { state: 'input', input: call.args }));
  }
  return { id, actor: ACTORS[message.type] ?? 'assistant', parts };
}
