import type { Transcribe } from '@ghost-ui/core';

export const transcribe: Transcribe = async (audio, { signal, lang }) => {
  const response = await fetch(`/transcribe?lang=${lang}`, { method: 'POST', body: audio, signal });
  if (!response.ok) throw new Error(`The server answered ${response.status}.`);
  return response.text();
};
