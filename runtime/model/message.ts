import type { ChatPart } from './parts.js';

export type ChatActor = 'user' | 'assistant' | 'system';
export type MessageStatus = 'queued' | 'streaming' | 'complete' | 'stopped' | 'error';
export type DeliveryState = 'sending' | 'sent' | 'delivered' | 'read' | 'failed';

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
  readonly createdAt?: Date | string;
  readonly author?: ChatAuthor;
  readonly delivery?: DeliveryState;
  /** The application's own record. Ghost neither reads nor validates it. */
  readonly metadata?: unknown;
}
