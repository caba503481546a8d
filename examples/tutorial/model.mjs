// A stand-in for a language model, so that the tutorial needs no key. It follows a script.
import { generateId, simulateReadableStream } from 'ai';
import { MockLanguageModelV4 } from 'ai/test';

function nextStep({ prompt, tools }) {
  const { role, content } = prompt.at(-1);
  if (role === 'tool') {
    return { text: content.at(-1).output.type === 'json' ? 'The refund is on its way.' : 'Nothing was refunded.' };
  }
  const words = content.map((part) => part.text ?? '').join('');
  const [, order] = /refund\D*(\d+)/i.exec(words) ?? [];
  if (order && tools?.length) return { text: 'I can do that, if you approve.', order };
  return { text: `I am a **scripted** model, and this is what you wrote:\n\n> ${words}` };
}

export const model = new MockLanguageModelV4({
  async doStream(call) {
    const { text, order } = nextStep(call);
    const id = generateId();
    const chunks = [
      { type: 'text-start', id },
      ...text.split(/(?= )/).map((delta) => ({ type: 'text-delta', id, delta })),
      { type: 'text-end', id },
      ...(order ? [{ type: 'tool-call', toolCallId: id, toolName: 'refund', input: JSON.stringify({ order }) }] : []),
      {
        type: 'finish',
        finishReason: { unified: order ? 'tool-calls' : 'stop' },
        usage: { inputTokens: {}, outputTokens: {} },
      },
    ];
    return { stream: simulateReadableStream({ chunks, chunkDelayInMs: 30 }) };
  },
});
