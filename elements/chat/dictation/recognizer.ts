import { DictationError, type ListenOptions } from './listener.js';

/** The members of the browser's `SpeechRecognition` that are used here. TypeScript's DOM types lack it. */
interface Recognition {
  lang: string;
  continuous: boolean;
  interimResults: boolean;
  onaudiostart: () => void;
  onresult: (event: { readonly results: SpeechRecognitionResultList }) => void;
  onerror: (event: { readonly error: string }) => void;
  onend: () => void;
  start(): void;
  stop(): void;
  abort(): void;
}

type Browser = Partial<Record<'SpeechRecognition' | 'webkitSpeechRecognition', new () => Recognition>>;

const REASONS: Readonly<Record<string, DictationError['reason']>> = {
  'not-allowed': 'microphoneRefused',
  'audio-capture': 'microphoneMissing',
};

function recognitionClass() {
  const { SpeechRecognition, webkitSpeechRecognition } = globalThis as Browser;
  return SpeechRecognition ?? webkitSpeechRecognition;
}

export const canRecognize = (): boolean => isSecureContext && !!recognitionClass();

/** Scripts with no spaces between words take none between two pieces of speech. */
export function spaceBetween(before: string, after: string): string {
  const unspaced = /[\s\p{scx=Han}\p{scx=Hira}\p{scx=Kana}\p{sc=Thai}]/u;
  return !before || !after || unspaced.test(before.at(-1)! + after[0]) ? '' : ' ';
}

/** Listens with the browser's recognizer until the user has finished, or it ends by itself. `onHeard` gets all words so far. */
export function recognize(lang: string, options: ListenOptions, onHeard: (text: string) => void): Promise<void> {
  return new Promise((resolve, reject) => {
    const recognition = new (recognitionClass()!)();
    Object.assign(recognition, { lang, continuous: true, interimResults: true });
    recognition.onaudiostart = options.onStart;
    recognition.onresult = ({ results }) => {
      const pieces = Array.from(results, (result) => result[0]?.transcript.trim() ?? '');
      onHeard(pieces.reduce((text, piece) => text + spaceBetween(text, piece) + piece, ''));
    };
    recognition.onerror = ({ error }) => {
      if (error !== 'no-speech' && error !== 'aborted')
        reject(new DictationError(REASONS[error] ?? 'dictationFailed', error));
    };
    recognition.onend = resolve;
    options.finish.addEventListener('abort', () => recognition.stop());
    options.signal.addEventListener('abort', () => recognition.abort());
    recognition.start();
  });
}
