import { DictationError, type ListenOptions } from './listener.js';

/** A page on plain HTTP has no `mediaDevices`. */
export const canRecord = (): boolean => !!navigator.mediaDevices && 'MediaRecorder' in globalThis;

async function openMicrophone(): Promise<MediaStream> {
  try {
    return await navigator.mediaDevices.getUserMedia({ audio: true });
  } catch (error) {
    const isRefused = /^(NotAllowed|Security)Error$/.test((error as Error).name);
    throw new DictationError(isRefused ? 'microphoneRefused' : 'microphoneMissing', error);
  }
}

/** Records until the user has finished, or the microphone goes. The recording is empty if they finished before it was allowed. */
export async function record({ signal, finish, onStart }: ListenOptions): Promise<Blob> {
  const stream = await openMicrophone();
  const release = () => stream.getTracks().forEach((track) => track.stop());
  try {
    if (signal.aborted || finish.aborted) return new Blob();
    const recorder = new MediaRecorder(stream);
    const chunks: Blob[] = [];
    const stop = () => {
      recorder.stop();
      release();
    };
    for (const end of [signal, finish]) end.addEventListener('abort', stop);
    await new Promise((resolve) => {
      recorder.ondataavailable = ({ data }) => chunks.push(data);
      recorder.onstop = resolve;
      recorder.start();
      onStart();
    });
    return new Blob(chunks, { type: chunks[0]?.type });
  } finally {
    release();
  }
}
