// How the engine's messages are written in TanStack AI's own shape.

import type { MessagePart, UIMessage } from '@tanstack/ai-client';
import { withSubagentRecords } from '../../../runtime/adapter/projector.js';
import type { NewMessage } from '../../../runtime/conversation/driver.js';
import type { ToolResult } from '../../../runtime/conversation/tools.js';
import { mentionsOf } from '../../../runtime/mentions.js';
import { textOf } from '../../../runtime/transcript.js';
import { contentOfResult, mediaIn } from '../shared/ag-ui-wire/content.js';
import type { Dialect, Mending } from '../shared/ag-ui-wire/dialect.js';
import { joinedMetadataField, metadataField } from '../shared/mentions.js';
import { readTanStackInterrupt } from './answers.js';
import { projection } from './projection.js';
import { hasCallIn, subagentsIn } from './subagents.js';

export function toNative(message: NewMessage, edited?: UIMessage): UIMessage {
  const content = textOf(message);
  const parts: MessagePart[] = [...(content ? [{ type: 'text', content } as const] : []), ...mediaIn(message)];
  const metadata = metadataField(edited?.metadata, mentionsOf(message));
  return { createdAt: new Date(), ...edited, id: message.id, role: message.actor, parts, ...metadata };
}

const saysSomething = (part: MessagePart) => (part.type === 'text' ? !!part.content.trim() : part.type !== 'thinking');

function mendReply(reply: UIMessage, mending: Mending): UIMessage[] {
  const results: MessagePart[] = [];

  function mendPart(part: MessagePart): MessagePart | [] {
    if (part.type === 'text') {
      const content = mending.text(part.content);
      return content === part.content ? part : { ...part, content };
    }
    if (part.type !== 'tool-call') return part;
    const { json, result } = mending.call(part.id, part.arguments) ?? {};
    if (json === undefined) return [];
    if (result) results.push({ type: 'tool-result', toolCallId: part.id, content: result, state: 'complete' });
    return json === part.arguments ? part : { ...part, arguments: json };
  }

  const parts = [...reply.parts.flatMap(mendPart), ...results];
  if (!parts.some(saysSomething)) return [];
  const isSame = parts.length === reply.parts.length && parts.every((part, index) => part === reply.parts[index]);
  return [isSame ? reply : { ...reply, parts }];
}

function joinPrompts(earlier: UIMessage, later: UIMessage): UIMessage {
  const before: MessagePart[] = [...earlier.parts, { type: 'text', content: '\n\n' }];
  const length = before.reduce((sum, part) => sum + (part.type === 'text' ? part.content.length : 0), 0);
  return {
    ...later,
    parts: [...before, ...later.parts],
    ...joinedMetadataField(earlier.metadata, later.metadata, length),
  };
}

export const dialect: Dialect<UIMessage> = { projection, read: readTanStackInterrupt, mendReply, joinPrompts };

/** A step ends with the last of the calls and results that follow each other. */
export function upToCall(replies: readonly UIMessage[], messageId: string, toolCallId: string): readonly UIMessage[] {
  const holder = replies.findLastIndex(({ id }) => id === messageId);
  const { parts } = replies[holder]!;
  const call = parts.findLastIndex((part) => part.type === 'tool-call' && part.id === toolCallId);
  const next = call < 0 ? -1 : parts.findIndex(({ type }, index) => index > call && !type.startsWith('tool-'));
  const results =
    next < 0 ? [] : parts.slice(next).filter((part) => part.type === 'tool-result' && part.toolCallId === toolCallId);
  return [
    ...replies.slice(0, holder),
    { ...replies[holder]!, parts: next < 0 ? parts : [...parts.slice(0, next), ...results] },
  ];
}

export function withToolResult(messages: readonly UIMessage[], result: ToolResult): readonly UIMessage[] {
  const { messageId, toolCallId } = result;
  const state = result.state === 'error' ? 'error' : 'complete';
  const written: MessagePart = {
    type: 'tool-result',
    toolCallId,
    state,
    content: contentOfResult(result),
    ...(result.state === 'error' && { error: result.error }),
  };
  const output = result.state === 'error' ? { error: result.error } : result.output;
  const isCall = (part: MessagePart) => part.type === 'tool-call' && part.id === toolCallId;

  /** The parts of a subagent that no call started show as those of the message around them, under that one's ID. */
  function write(message: UIMessage, shownId = message?.id): UIMessage {
    const holdsCall = shownId === messageId && message.parts.some(isCall);
    if (!holdsCall && !subagentsIn(message?.parts).length) return message;
    const parts = message.parts.map((part): MessagePart => {
      if (holdsCall && isCall(part)) return { ...part, state, output } as MessagePart;
      if (part.type !== 'subagent') return part;
      const isNested = hasCallIn(message.parts, part.subagent);
      const nested = part.subagent.messages.map((inner) => write(inner, isNested ? inner.id : shownId));
      return { ...part, subagent: { ...part.subagent, messages: nested } };
    });
    return { ...message, parts: holdsCall ? [...parts, written] : parts };
  }

  const holds = (message: UIMessage) =>
    withSubagentRecords(projection, [message]).some((held) => held?.id === messageId);
  const index = messages.findLastIndex(holds);
  return messages.with(index, write(messages[index]!));
}

function revive<Item extends { createdAt?: Date }>(item: Item): Item {
  return typeof item?.createdAt === 'string' ? { ...item, createdAt: new Date(item.createdAt) } : item;
}

/** JSON has no dates. */
export function withDates(message: UIMessage): UIMessage {
  return {
    ...revive(message),
    parts: message.parts.map((part) => (part?.type === 'tool-result' ? revive(part) : part)),
  };
}
