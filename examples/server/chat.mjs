import { setTimeout as sleep } from 'node:timers/promises';
import {
  convertToModelMessages,
  createUIMessageStream,
  createUIMessageStreamResponse,
  generateId,
  isStepCount,
  streamText,
  tool,
  toUIMessageStream,
} from 'ai';
import { MockLanguageModelV4 } from 'ai/test';
import { z } from 'zod';

const city = z.object({ city: z.string() });

const tools = {
  weather: tool({ inputSchema: city, execute: (input) => ({ ...input, celsius: 20, sky: 'Sunny' }) }),
  book_hotel: tool({ inputSchema: city, execute: () => ({ booked: true }) }),
};

/** What the model says, and which tool it calls, after the last tool's result. */
function nextStep(result) {
  if (!result) return { text: 'Let me check the forecast.', call: 'weather' };
  if (result.toolName === 'weather')
    return { text: 'It will be **sunny**, so I suggest two nights by the water.', call: 'book_hotel' };
  return { text: result.output.type === 'execution-denied' ? 'Nothing was booked.' : 'Your room is booked.' };
}

async function* play({ text, call }, input, pause) {
  const id = generateId();
  yield { type: 'text-start', id };
  for (const delta of text.split(/(?= )/)) {
    await pause(delta);
    yield { type: 'text-delta', id, delta };
  }
  yield { type: 'text-end', id };
  if (call) yield { type: 'tool-call', toolCallId: id, toolName: call, input: JSON.stringify(input) };
  yield {
    type: 'finish',
    finishReason: { unified: call ? 'tool-calls' : 'stop' },
    usage: { inputTokens: {}, outputTokens: {} },
  };
}

/** An AI SDK chat route. Its model follows a script, so it needs no key. `pause` comes before each word. */
export async function chat({ id, messages }, pause = () => sleep(40)) {
  const model = new MockLanguageModelV4({
    async doStream({ prompt }) {
      const { role, content } = prompt.at(-1);
      const step = nextStep(role === 'tool' ? content.at(-1) : undefined);
      return { stream: ReadableStream.from(play(step, { city: id }, pause)) };
    },
  });
  const { stream } = streamText({
    model,
    messages: await convertToModelMessages(messages),
    tools,
    toolApproval: { book_hotel: 'user-approval' },
    stopWhen: isStepCount(3),
  });
  return createUIMessageStreamResponse({
    stream: createUIMessageStream({
      originalMessages: messages,
      execute: ({ writer }) => writer.merge(toUIMessageStream({ stream })),
    }),
  });
}
