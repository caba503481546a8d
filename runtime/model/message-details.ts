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

/** The tokens of the model calls that wrote a message. A count that the backend does not report is left out. */
export interface TokenUsage {
  /** Cached input included. */
  readonly inputTokens?: number;
  /** Reasoning included. */
  readonly outputTokens?: number;
  readonly reasoningTokens?: number;
  readonly cachedInputTokens?: number;
  /** The input and output of the last call alone, which is how full the model's context is. */
  readonly contextTokens?: number;
  /** How many tokens the model's context holds. */
  readonly contextWindow?: number;
}

/** How long the backend has worked on a run, without the time that it waited for the reader. */
export interface WorkTime {
  /** In milliseconds. */
  readonly ms: number;
  /** While the work goes on: the value of `Date.now()` from which more is added to `ms`. */
  readonly since?: number;
}

export interface ChatAuthor {
  readonly name: string;
  readonly avatarUrl?: string;
}

/** All of a message but its parts, which can hold messages in turn. */
export interface MessageDetails {
  readonly id: string;
  readonly actor: ChatActor;
  readonly status?: MessageStatus;
  /** Left out for a reply that is complete or still streaming. */
  readonly ending?: Exclude<ReplyEnding, 'complete'>;
  /** Present when a retry or an edit has left other versions at this place in the thread. */
  readonly versions?: MessageVersions;
  /** The message came from outside the model's runs, as a welcome or a human agent's does, so it cannot be retried. */
  readonly external?: boolean;
  readonly usage?: TokenUsage;
  /** On the first message of a run. */
  readonly workTime?: WorkTime;
  readonly createdAt?: Date | string;
  readonly author?: ChatAuthor;
  readonly delivery?: DeliveryState;
  /** The application's own record. Ghost neither reads nor validates it. */
  readonly metadata?: unknown;
}
