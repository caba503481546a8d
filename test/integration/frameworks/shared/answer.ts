/** Stands in for a backend that streams a reply. */
export async function* answer(text: string): AsyncGenerator<string> {
  for (const word of `You said: ${text}`.split(/(?= )/)) {
    await new Promise(requestAnimationFrame);
    yield word;
  }
}
