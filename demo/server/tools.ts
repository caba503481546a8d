import { setTimeout as sleep } from 'node:timers/promises';
import { tool } from 'ai';
import { z } from 'zod';

const field = z.object({
  name: z.string(),
  type: z.enum(['text', 'number', 'date', 'boolean', 'choice', 'choices']),
  label: z.string(),
  description: z.string().optional(),
  required: z.boolean().optional(),
  allowOther: z.boolean().optional(),
  options: z.array(z.object({ value: z.string(), label: z.string().optional() })).optional(),
  min: z.number().optional(),
  max: z.number().optional(),
});

// The tools make up their results, and touch nothing outside this process.
export const tools = {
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
  create_document: tool({
    description: 'Shows a Markdown document, or a page if the title ends in .html. The same title makes a new version.',
    inputSchema: z.object({ title: z.string(), content: z.string() }),
    execute: () => 'The user can see it.',
  }),
  ask: tool({
    description: 'Asks the user to fill in a form.',
    inputSchema: z.object({ prompt: z.string(), fields: z.array(field) }),
    outputSchema: z.unknown(),
  }),
};
