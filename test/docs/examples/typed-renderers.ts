import type { PartRenderers, ToolViews } from '@ghost-ui/core';
import type { UIMessage } from 'ai';

type Tools = { weather: { input: { city: string }; output: { celsius: number } } };
export type Message = UIMessage<{ model: string }, { progress: { percent: number } }, Tools>;
// Without the AI SDK: { tools: Tools; data: { progress: { percent: number } }; metadata: { model: string } }

export const renderers: PartRenderers<Message> = {
  'tool:weather': ({ part }) => (part.state === 'output' ? `${part.input.city}: ${part.output.celsius} °C` : undefined),
  'data:progress': ({ part }) => `${part.data.percent}%`,
  actions: ({ message }) => message.metadata?.model,
};

export const toolViews: ToolViews<Message> = {
  weather: { label: ({ input }) => input?.city && `Checking the weather in ${input.city}` },
};
