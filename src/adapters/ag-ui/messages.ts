// How the engine's messages are written in AG-UI's own shape.

import type { ContentPart, Message, ToolCall } from '@ag-ui/client';
import type { NewMessage } from '../../../runtime/conversation/driver.js';
import { textOf } from '../../../runtime/transcript.js';
import { mediaIn } from '../shared/ag-ui-wire/content.js';
import type { Dialect, Mending } from '../shared/ag-ui-wire/dialect.js';
import { projection } from './projection.js';

type Content = string | ContentPart[];

const listOf = (content: Content): ContentPart[] =>
  typeof content === 'string' ? [{ type: 'text', text: content }] : content;

export function toNative(message: NewMessage, edited?: Message): Message {
  const { id, actor: role } = message;
  const [text, files] = [textOf(message), mediaIn(message)];
  if (role !== 'user') return { id, role, content: text };
  return { ...edited, id, role, content: files.length ? [...(text ? listOf(text) : []), ...files] : text };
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
    if (result)
      results.push({ id: `result:${reply.id}:${call.id}`, role: 'tool', toolCallId: call.id, content: result });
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
  return { ...later, content: isText ? `${first}\n\n${second}` : [...listOf(first), ...listOf(second)] } as Message;
}

export const dialect: Dialect<Message> = { projection, mendReply, joinPrompts };

/** The client puts each result straight after the message that holds its call. */
export function upToCall(replies: readonly Message[], messageId: string): readonly Message[] {
  const holder = replies.findLastIndex(({ id }) => id === messageId);
  const next = replies.findIndex(({ role }, index) => index > holder && role !== 'tool' && role !== 'activity');
  return next < 0 ? replies : replies.slice(0, next);
}
