import { scriptFor, TOOL_NAME } from '@ghost-ui/core/testing';
import {
  chat,
  chatParamsFromRequestBody,
  defineInterrupt,
  memoryStream,
  resumeServerSentEventsResponse,
  toolDefinition,
  toServerSentEventsResponse,
} from '@tanstack/ai';
import { fakeText } from '@tanstack/ai/testing';
import { z } from 'zod';
import { eventsOf } from '../support/ag-ui-events.js';
import { serve } from '../support/loopback.js';
import { createModel, type Model } from '../support/model.js';

export const question = defineInterrupt({
  id: 'question',
  responseSchema: z.object({ colour: z.enum(['red', 'blue']) }),
});

function promptOf(messages: any[]): string {
  const { content } = messages.findLast(({ role }) => role === 'user');
  return typeof content === 'string' ? content : content.map((part: any) => part.content ?? '').join('');
}

/** The model and the middleware of one request. TanStack asks questions from middleware, not from the model. */
function createAgent(model: Model, signal?: AbortSignal) {
  let answer: string | undefined;
  const adapter = fakeText();
  adapter.chatStream = async function* ({ messages, runId, threadId }: any): any {
    const results = answer ?? (messages.at(-1).role === 'tool' ? 'results' : undefined);
    let finishReason = 'stop';
    yield { type: 'RUN_STARTED', runId, threadId };
    const steps = model.play(promptOf(messages), results, signal);
    const finishWith = (reason: string) => void (finishReason = reason.replace('-', '_'));
    for await (const event of eventsOf(steps, () => [], finishWith)) {
      yield event;
      if (event.type === 'RUN_ERROR') return;
      if (event.type === 'TOOL_CALL_END') finishReason = 'tool_calls';
    }
    yield { type: 'RUN_FINISHED', runId, threadId, finishReason };
  };
  const asker = {
    onInterruptBoundary({ phase, messages }: any) {
      const [step] = scriptFor(promptOf(messages), answer);
      if (phase !== 'beforeModel' || step?.type !== 'question') return;
      return { interrupts: [question.interrupt({ key: 'colour', reason: 'input_required', message: step.prompt })] };
    },
    onInterruptResolution(_context: unknown, resumed: any) {
      for (const { response } of resumed.for(question)) answer = response?.colour ?? 'nothing';
    },
  };
  return { adapter, middleware: [asker], interrupts: [question] };
}

export function createRoute(model: Model) {
  const deploy = toolDefinition({
    name: TOOL_NAME,
    description: 'Deploys to a target.',
    inputSchema: z.object({ key: z.string(), target: z.string() }),
    needsApproval: true,
  }).server(model.execute);

  return async (request: Request) => {
    if (request.method === 'GET') return resumeServerSentEventsResponse({ adapter: memoryStream(request) });
    const { messages, threadId, runId, parentRunId, resume } = await chatParamsFromRequestBody(await request.json());
    const run = { messages, threadId, runId, parentRunId, resume };
    // A run at /durable outlives its connection, and the same request with a Last-Event-ID rejoins it.
    const durable = new URL(request.url).pathname === '/durable';
    const agent = createAgent(model, durable ? undefined : request.signal);
    return toServerSentEventsResponse(chat({ ...run, ...agent, tools: [deploy], debug: false } as any), {
      durability: durable ? { adapter: memoryStream(request) } : undefined,
    });
  };
}

export async function startServer() {
  const model = createModel();
  return { ...(await serve(createRoute(model))), ...model };
}
