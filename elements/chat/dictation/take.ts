import type { Transcribe, TranscribeContext } from '../aids/context.js';
import { DictationError, type ListenOptions } from './listener.js';
import { recognize } from './recognizer.js';
import { record } from './recorder.js';

export interface TakeOptions extends Omit<TranscribeContext, 'signal'> {
  /** Without it, the browser's recognizer listens. */
  readonly transcribe?: Transcribe;
  readonly onChange: () => void;
  readonly onText: (text: string) => void;
  readonly onError: (error: unknown) => void;
}

/** One piece of dictation, from asking for the microphone to its text. */
export class Take {
  stage: 'starting' | 'listening' | 'transcribing' | 'ended' = 'starting';
  /** What the recognizer has made out so far. */
  heard = '';
  failure?: DictationError['reason'] | 'nothingHeard';
  /** A recording that has not become text yet, so that a failed transcription can be tried again. */
  audio?: Blob;

  private readonly cancelled = new AbortController();
  private readonly finished = new AbortController();

  constructor(private readonly options: TakeOptions) {
    void this.run();
  }

  /** Releases the microphone, and turns what was said into text. */
  finish(): void {
    if (this.stage === 'starting') return this.cancel();
    if (this.stage !== 'listening') return;
    this.finished.abort();
    this.enter('transcribing');
  }

  /** Releases the microphone, and drops what was said. */
  cancel(): void {
    this.failure = this.audio = undefined;
    this.enter('ended');
    this.cancelled.abort();
  }

  retry(): void {
    this.failure = undefined;
    void this.run();
  }

  private enter(stage: Take['stage']): void {
    if (this.cancelled.signal.aborted) return;
    this.stage = stage;
    this.options.onChange();
  }

  private async listen(): Promise<void> {
    const { transcribe, lang, threadId, onChange } = this.options;
    const { signal } = this.cancelled;
    const listening: ListenOptions = { signal, finish: this.finished.signal, onStart: () => this.enter('listening') };
    if (!transcribe) {
      return recognize(lang, listening, (text) => {
        this.heard = text;
        onChange();
      });
    }
    const audio = this.audio ?? (await record(listening));
    if (signal.aborted || !audio.size) return;
    this.audio = audio;
    this.enter('transcribing');
    const text = await transcribe(audio, { signal, threadId, lang });
    if (typeof text !== 'string') throw new TypeError('transcribe must give the text as a string.');
    this.audio = undefined;
    this.heard = text.trim();
  }

  /** What the recognizer had heard before a failure is written too. */
  private async run(): Promise<void> {
    const { signal } = this.cancelled;
    try {
      await this.listen();
    } catch (error) {
      if (signal.aborted) return;
      this.failure = error instanceof DictationError ? error.reason : 'dictationFailed';
      this.options.onError(error);
    }
    if (signal.aborted) return;
    if (this.heard) this.options.onText(this.heard);
    else this.failure ??= 'nothingHeard';
    this.enter('ended');
  }
}
