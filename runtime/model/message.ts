import type { ChatPart } from './parts.js';

export type ChatActor = 'user' | 'assistant' | 'system';
export type MessageStatus = 'queued' | 'streaming' | 'complete' | 'stopped' | 'error';
export type DeliveryState = 'sending' | 'sent' | 'delivered' | 'read' | 'failed';

/** How a reply ended. `length` is the model's output limit, and `filtered` the provider's content filter. */
export type ReplyEnding = 'complete' | 'stopped' | 'length' | 'filtered' | 'empty' | 'failed' | 'disconnected';

/** Which of a message's versions is shown. `index` counts from 0, oldest first. */
export interface MessageVersions {
  readonly index: number;
  readonly count: number;
}

export interface ChatAuthor {
  readonly name: string;
  readonly avatarUrl?: string;
}

export interface ChatMessage {
  readonly id: string;
  readonly actor: ChatActor;
  /** In transcript order. */
  readonly parts: readonly ChatPart[];
  readonly status?: MessageStatus;
  /** Left out for a reply that is complete or still streaming. */
  readonly ending?: Exclude<ReplyEnding, 'complete'>;
  /** Present when a retry or an edit has left other versions at this place in the thread. */
  readonly versions?: MessageVersions;
  /** The message came from outside the model's runs, as a welcome or a human agent's does, so it cannot be retried. */
  readonly external?: boolean;
  readonly createdAt?: Date | string;
  readonly author?: ChatAuthor;
  readonly delivery?: DeliveryState;
  /** The application's own record. Ghost neither reads nor validates it. */
  readonly metadata?: unknown;
}
