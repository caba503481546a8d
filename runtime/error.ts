export type ChatRuntimeErrorCode = 'invalid' | 'stale' | 'unsupported' | 'unavailable' | 'duplicate';

/** A command that was refused before it reached the owner. The message names the remedy. */
export class ChatRuntimeError extends Error {
  override readonly name = 'ChatRuntimeError';
  /** From `getSnapshot`: the thread that the invalid input named, if it named one. */
  threadId?: string;

  constructor(
    readonly code: ChatRuntimeErrorCode,
    message: string,
  ) {
    super(message);
  }
}

export function refuse(code: ChatRuntimeErrorCode, message: string): never {
  throw new ChatRuntimeError(code, message);
}

export function settledError(): ChatRuntimeError {
  return new ChatRuntimeError('stale', 'This request is no longer pending. Use the latest snapshot.');
}
