/** One use of the microphone. Aborting its signal releases the microphone and drops what was heard. */
export interface ListenOptions {
  readonly signal: AbortSignal;
  /** Aborts when the user has finished speaking. That releases the microphone too. */
  readonly finish: AbortSignal;
  /** The microphone is on. */
  readonly onStart: () => void;
}

/** A failure whose `reason` is the key of the reader's sentence. */
export class DictationError extends Error {
  constructor(
    readonly reason: 'microphoneRefused' | 'microphoneMissing' | 'dictationFailed',
    cause: unknown,
  ) {
    super(`Dictation failed: ${cause instanceof Error ? cause.message : String(cause)}`, { cause });
  }
}
