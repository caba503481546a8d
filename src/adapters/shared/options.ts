import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import type { ChatAdapterOptions } from '../../../runtime/model/snapshot.js';

/** What every `create…Runtime` takes. One runtime serves one thread at one revision. */
export interface RuntimeOptions<Native = unknown>
  extends ProjectionOptions<Native>, Omit<ChatAdapterOptions, 'identity'> {
  /** Raise it for each runtime that replaces another. The default is 0. */
  readonly revision?: number;
}

export interface FileOptions {
  /** Sends attachments inside the message, by their `url` or else byte for byte. Without this or `attachments`, they are refused. */
  readonly inlineFiles?: boolean;
}

/** For a backend that keeps the thread on its server. */
export interface RemoteOptions<Native> extends RuntimeOptions<Native> {
  /** A thread to load and follow. Without one, the server starts a thread on the first send. */
  readonly threadId?: string;
  /** Receives the ID that the server gave a new thread. */
  readonly onThreadId?: (threadId: string) => void;
}
