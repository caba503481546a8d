// How the engine's messages are written in AG-UI's own shape.

import type { ContentPart, Message, ToolCall, ToolMessage } from '@ag-ui/client';
import type { NewMessage } from '../../../runtime/conversation/driver.js';
import type { ToolResult } from '../../../runtime/conversation/tools.js';
import { mentionsOf } from '../../../runtime/mentions.js';
import { textOf } from '../../../runtime/transcript.js';
import { contentOfResult, mediaIn } from '../shared/ag-ui-wire/content.js';
import type { Dialect, Mending } from '../shared/ag-ui-wire/dialect.js';
import { joinedMetadataField, metadataField } from '../shared/mentions.js';
import { readInterrupt } from './emitters/index.js';
import { projection } from './projection.js';

type Content = string | ContentPart[];

const listOf = (content: Content): ContentPart[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

export function toNative(message: NewMessage, edited?: Message): Message {
  const { id, actor: role } = message;
  const [text, files] = [textOf(message), mediaIn(message)];
  if (role !== 'user') return { id, role, content: text };
  const content = files.length ? [...(text ? listOf(text) : []), ...files] : text;
  return { ...edited, id, role, content, ...metadataField(edited?.metadata, mentionsOf(message)) };
}

function resultMessage(messageId: string, toolCallId: string, content: string): ToolMessage {
  return { id: `result:${messageId}:${toolCallId}`, role: 'tool', toolCallId, content };
}

function mendReply(reply: Message, mending: Mending): Message[] {
  if (reply.role !== 'assistant') return [reply];
  const { toolCalls: given, content: givenContent, ...rest } = reply;
  const content = typeof givenContent === 'string' ? mending.text(givenContent) : givenContent;
  const toolCalls: ToolCall[] = [];
  const results: Message[] = [];
  for (const call of given ?? []) {
    const { json, result } = mending.call(call.id, call.function.arguments) ?? {};
    if (json === undefined) continue;
    toolCalls.push(
      json === call.function.arguments ? call : { ...call, function: { ...call.function, arguments: json } },
    );
    if (result) results.push(resultMessage(reply.id, call.id, result));
  }
  if (!toolCalls.length && !(typeof content === 'string' ? content.trim() : content)) return [];
  const isSame = content === givenContent && (given ?? []).every((call, index) => call === toolCalls[index]);
  return [
    isSame ? reply : { ...rest, ...(content && { content }), ...(toolCalls.length > 0 && { toolCalls }) },
    ...results,
  ];
}

function joinPrompts(earlier: Message, later: Message): Message {
  const [first, second] = [earlier.content, later.content] as [Content, Content];
  const isText = typeof first === 'string' && typeof second === 'string';
  const content = isText ? `${first}\n\n${second}` : [...listOf(first), ...listOf(second)];
  const length = listOf(first).reduce((sum, part) => sum + (part.type === 'text' ? part.text.length : 0), 0);
  const metadata = joinedMetadataField(earlier.metadata, later.metadata, length + (isText ? 2 : 0));
  return { ...later, content, ...metadata } as Message;
}

export const dialect: Dialect<Message> = { projection, read: readInterrupt, mendReply, joinPrompts };

/** Where the results and the sub-agents of a message's calls end. The client puts each result straight after the message that holds its call. */
function endOfStep(messages: readonly Message[], messageId: string): number {
  const holder = messages.findLastIndex(({ id }) => id === messageId);
  const isOfStep = ({ role, subagentRunId }: Message) =>
    role === 'tool' || role === 'activity' || (!!subagentRunId && !messages[holder]?.subagentRunId);
  const next = messages.findIndex((message, index) => index > holder && !isOfStep(message));
  return next < 0 ? messages.length : next;
}

export function upToCall(replies: readonly Message[], messageId: string): readonly Message[] {
  return replies.slice(0, endOfStep(replies, messageId));
}

export function withToolResult(messages: readonly Message[], result: ToolResult): readonly Message[] {
  const message = resultMessage(result.messageId, result.toolCallId, contentOfResult(result));
  const { subagentRunId } = messages.findLast(({ id }) => id === result.messageId) ?? {};
  const written = {
    ...message,
    ...(subagentRunId && { subagentRunId }),
    ...(result.state === 'error' && { error: result.error }),
  };
  return messages.toSpliced(endOfStep(messages, result.messageId), 0, written);
}
