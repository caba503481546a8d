// The type checker is the test of this file. Each `@ts-expect-error` marks a use that it must refuse.
import type { GhostChat, PartRenderers, ToolContext, ToolPartOf, ToolViews } from '@ghost-ui/core';
import type { GhostChatTag, injectRenderer } from '@ghost-ui/core/angular';
import type { ChatProps } from '@ghost-ui/core/components/chat';
import type { PartRenderers as ReactRenderers } from '@ghost-ui/core/react';
import type { GhostElements, useRenderer as useSvelteRenderer } from '@ghost-ui/core/svelte';
import type { GhostComponents, useRenderer as useVueRenderer } from '@ghost-ui/core/vue';
import { tool, type InferUITools, type UIMessage } from 'ai';
import { createElement } from 'react';
import { z } from 'zod';
import { renderers, toolViews, type Message } from '../../../docs/examples/typed-renderers.js';

export const tools = {
  bash: tool({ inputSchema: z.object({ command: z.string() }), execute: () => ({ log: '', code: 0 }) }),
  count: tool({ inputSchema: z.object({}), execute: () => 1 }),
};
type Inferred = UIMessage<never, never, InferUITools<typeof tools>>;
interface Plain {
  tools: { bash: { input: { command: string }; output: { log: string; code: number } } };
  metadata: { cost: number };
}

const inferred: ToolViews<Inferred> = {
  bash: { view: 'terminal', map: ({ input, output }) => ({ command: input?.command, exitCode: output?.code }) },
  count: { label: ({ output }) => output?.toFixed() },
};
const plain: PartRenderers<Plain> = {
  'tool:bash': { mount: (box, { part }) => box.append(part.output?.log ?? '') },
  'data:any': ({ part }) => String(part.data),
  text: ({ message }) => message.metadata?.cost.toFixed(),
};
const Weather = ({ part }: ToolContext<Message, 'weather'>) => createElement('b', null, part.output?.celsius);
const react: ReactRenderers<Message> = { 'tool:weather': Weather, 'data:progress': ({ part }) => part.data.percent };
type ComponentView = ReturnType<ReturnType<typeof useVueRenderer | typeof useSvelteRenderer | typeof injectRenderer>>;
declare const component: ComponentView;

export const fits = [
  { renderers, toolViews } satisfies Partial<GhostChat>,
  { renderers: plain, toolViews: inferred } satisfies Partial<GhostChat>,
  { renderers: react, toolViews } satisfies ChatProps,
  { renderers, toolViews } satisfies GhostElements['ghost-chat'],
  { renderers, toolViews } satisfies InstanceType<GhostComponents['ghost-chat']>['$props'],
  { renderers, toolViews } satisfies Partial<GhostChatTag>,
  { 'tool:weather': component } satisfies PartRenderers<Message>,
  { 'tool:any': ({ part }) => part.toolName } satisfies PartRenderers<UIMessage>,
  (part: ToolPartOf<Plain, 'bash'>) => part.state === 'approval' && part.input.command.trim(),
];

export const refused = [
  // @ts-expect-error -- no such tool
  { 'tool:wether': () => '' } satisfies PartRenderers<Message>,
  // @ts-expect-error -- there may be no output yet
  { 'tool:weather': ({ part }) => `${part.output.celsius}` } satisfies PartRenderers<Message>,
  // @ts-expect-error -- the input may still be streaming
  { 'tool:weather': ({ part }) => part.input?.city.trim() } satisfies PartRenderers<Message>,
  // @ts-expect-error -- no such field of the output
  { 'tool:bash': ({ part }) => part.output?.stdout } satisfies ReactRenderers<Inferred>,
  // @ts-expect-error -- no such field of the data
  { 'data:progress': ({ part }) => part.data.total } satisfies ReactRenderers<Message>,
  // @ts-expect-error -- no such field of the metadata
  { actions: ({ message }) => message.metadata?.model } satisfies PartRenderers<Plain>,
  // @ts-expect-error -- another tool's component
  { 'tool:bash': Weather } satisfies ReactRenderers<Plain>,
  // @ts-expect-error -- an exit code is a number
  { bash: { view: 'terminal', map: ({ output }) => ({ exitCode: output?.log }) } } satisfies ToolViews<Plain>,
  // @ts-expect-error -- no such tool
  { shell: { label: 'Run' } } satisfies ToolViews<Inferred>,
  // @ts-expect-error -- without a message type, the output is unknown
  { 'tool:bash': ({ part }) => part.output.log } satisfies PartRenderers,
];
