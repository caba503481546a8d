import { refuse } from '../error.js';
import { createId } from '../id.js';
import type { ChatMessage } from '../model/message.js';
import type { ChatPart } from '../model/parts.js';
import type { NewMessage } from './driver.js';

/** What `append` takes: a message with `text` or `parts`. The default actor is `assistant`. */
export interface AppendedMessage extends Partial<
  Pick<ChatMessage, 'id' | 'parts' | 'author' | 'createdAt' | 'metadata'>
> {
  readonly actor?: 'assistant' | 'system';
  readonly text?: string;
}

/** A message that no run wrote, such as a welcome or a human agent's. */
export type OutsideMessage = ChatMessage & { readonly external: true };

export function outsideMessageOf(given: AppendedMessage): OutsideMessage {
  const { id = createId(), actor = 'assistant', text, parts = [], createdAt, ...rest } = given ?? {};
  if (actor !== 'assistant' && actor !== 'system') {
    refuse('invalid', "Append a message as assistant or system. The user's own go through send.");
  }
  if (!id || typeof id !== 'string' || !Array.isArray(parts) || (text ? typeof text !== 'string' : !parts.length)) {
    refuse('invalid', 'Give the message some text or parts, and leave out its id or make that a string.');
  }
  return {
    ...rest,
    id,
    actor,
    parts: [...(text ? [{ type: 'text', text } as const] : []), ...(parts as readonly ChatPart[])],
    ...(createdAt && { createdAt: createdAt instanceof Date ? createdAt.toJSON() : createdAt }),
    status: 'complete',
    external: true,
  };
}

/** The part of a message that a model can be sent. */
export function sendablePartOf({ id, actor, parts }: OutsideMessage): NewMessage {
  return { id, actor, parts: parts.filter((part) => part.type === 'text' || part.type === 'file') };
}
