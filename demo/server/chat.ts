import { setTimeout as sleep } from 'node:timers/promises';
import {
  convertToModelMessages,
  createUIMessageStream,
  isStepCount,
  streamText,
  tool,
  toUIMessageStream,
  type UIMessage,
} from 'ai';
import { z } from 'zod';
import type { DemoModel } from './model.ts';

export interface ChatRequest {
  id: string;
  messages: UIMessage[];
  trigger?: string;
}

const field = z.object({
  name: z.string(),
  type: z.enum(['text', 'number', 'date', 'boolean', 'choice', 'choices']),
  label: z.string(),
  required: z.boolean().optional(),
  allowOther: z.boolean().optional(),
  options: z.array(z.object({ value: z.string() })).optional(),
});

// The tools make up their results, and touch nothing outside this process.
const tools = {
  get_weather: tool({
    description: 'Gives a made-up forecast for a city.',
    inputSchema: z.object({ city: z.string() }),
    execute: ({ city }) => sleep(600, { city, celsius: 18, sky: 'Partly cloudy', windKph: 14 }),
  }),
  deploy: tool({
    description: 'Pretends to deploy a version of a service.',
    inputSchema: z.object({ service: z.string(), version: z.string(), environment: z.string() }),
    execute: (release) => sleep(700, { ...release, status: 'live' }),
  }),
  ask: tool({
    description: 'Asks the user to fill in a form.',
    inputSchema: z.object({ prompt: z.string(), fields: z.array(field) }),
    outputSchema: z.unknown(),
  }),
};

const describe = (error: unknown) => (error instanceof Error ? error.message : String(error));

export async function reply({ messages, trigger }: ChatRequest, model: DemoModel, abortSignal: AbortSignal) {
  const result = streamText({
    model: model.create({ isRetry: trigger === 'regenerate-message' }),
    messages: await convertToModelMessages(messages, { ignoreIncompleteToolCalls: true }),
    tools,
    toolApproval: { deploy: 'user-approval' },
    stopWhen: isStepCount(5),
    abortSignal,
    // The page shows it.
    onError() {},
  });
  return createUIMessageStream({
    originalMessages: messages,
    execute: ({ writer }) =>
      writer.merge(toUIMessageStream({ stream: result.stream, sendSources: true, onError: describe })),
    onError: describe,
  });
}
