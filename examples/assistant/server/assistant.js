import {
  convertToModelMessages,
  createUIMessageStream,
  generateText,
  isStepCount,
  streamText,
  tool,
  toUIMessageStream,
} from 'ai';
import { z } from 'zod';
import { withFileContents } from './files.js';
import { modelFor } from './model.js';

const SAMPLE_FORECAST = [
  { day: 'Friday', celsius: 21, sky: 'Sunny' },
  { day: 'Saturday', celsius: 23, sky: 'Clear' },
  { day: 'Sunday', celsius: 18, sky: 'Showers' },
];

const tools = {
  get_weather: tool({
    description: "Gives a sample forecast for a city's next weekend.",
    inputSchema: z.object({ city: z.string() }),
    execute: ({ city }) => ({ city, days: SAMPLE_FORECAST }),
  }),
  write_document: tool({
    description: 'Shows a Markdown document beside the chat. The same title makes a new version.',
    inputSchema: z.object({ title: z.string(), content: z.string() }),
    execute: () => 'The user can see it.',
  }),
  // With no `execute`, the page runs it.
  get_time_zone: tool({ description: "Gives the user's time zone.", inputSchema: z.object({}) }),
};

/** A reply that goes on from a browser tool takes several requests, and its usage is their sum. */
function addUsage(earlier, { inputTokens = 0, outputTokens = 0 }) {
  return {
    inputTokens: inputTokens + (earlier?.inputTokens ?? 0),
    outputTokens: outputTokens + (earlier?.outputTokens ?? 0),
  };
}

export function reply({ messages, model }, abortSignal) {
  const messageMetadata = ({ part }) =>
    part.type === 'finish' ? { usage: addUsage(messages.at(-1).metadata?.usage, part.totalUsage) } : undefined;

  return createUIMessageStream({
    originalMessages: messages,
    async execute({ writer }) {
      const { stream } = streamText({
        model: modelFor(model),
        instructions: 'You are Compass, a travel assistant.',
        messages: await convertToModelMessages(messages.map(withFileContents)),
        tools,
        stopWhen: isStepCount(5),
        abortSignal,
      });
      writer.merge(toUIMessageStream({ stream, messageMetadata }));
    },
  });
}

export async function titleFor(question) {
  const instructions = 'Give a title of at most five words to a chat that begins with this message.';
  const { text } = await generateText({ model: modelFor('fast'), instructions, prompt: question });
  return text;
}
