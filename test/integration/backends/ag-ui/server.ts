import { randomUUID } from 'node:crypto';
import { RunAgentInputSchema } from '@ag-ui/core/schemas';
import { EventEncoder } from '@ag-ui/encoder';
import { eventsOf } from '../support/ag-ui-events.js';
import { serve } from '../support/loopback.js';
import { createModel, type Model } from '../support/model.js';

const APPROVAL = { type: 'object', properties: { approved: { type: 'boolean' } }, required: ['approved'] };

const approvalId = (toolCallId: string, index: number) => `approve-${index}-${toolCallId}`;

/** Runs the approved calls. A result event cannot say that a tool failed, so a snapshot of the messages does. */
function* resume(model: Model, { messages, resume }: any) {
  const turn = messages.slice(messages.findLastIndex(({ role }: any) => role === 'user'));
  const calls = turn.flatMap((message: any) => message.toolCalls ?? []);
  const results: any[] = [];
  for (const { interruptId, payload } of resume) {
    const call = calls.find(({ id }: any, index: number) => approvalId(id, index) === interruptId);
    if (!call) continue;
    const result = { id: randomUUID(), role: 'tool', toolCallId: call.id };
    try {
      const content = payload?.approved ? model.execute(JSON.parse(call.function.arguments)) : 'The user said no.';
      results.push({ ...result, content });
      yield { type: 'TOOL_CALL_RESULT', messageId: result.id, toolCallId: call.id, content };
    } catch (error: any) {
      results.push({ ...result, content: '', error: error.message });
      yield { type: 'MESSAGES_SNAPSHOT', messages: [...messages, ...results] };
    }
  }
}

async function* run(model: Model, input: any, signal: AbortSignal) {
  const { threadId, runId, messages } = input;
  const { content } = messages.findLast(({ role }: any) => role === 'user');
  const prompt = typeof content === 'string' ? content : (content[0].text ?? '');
  const interrupts: object[] = [];
  function ask({ prompt: message, options }: any) {
    const responseSchema = { type: 'object', properties: { colour: { enum: options } }, required: ['colour'] };
    interrupts.push({ id: randomUUID(), reason: 'input_required', message, responseSchema });
    return [];
  }

  yield { type: 'RUN_STARTED', threadId, runId };
  if (input.resume) yield* resume(model, input);
  const payloads = input.resume?.map(({ payload }: any) => payload);
  const results = payloads ? JSON.stringify(payloads) : messages.at(-1).role === 'tool' ? 'results' : undefined;
  for await (const event of eventsOf(model.play(prompt, results, signal), ask)) {
    yield event;
    if (event.type === 'RUN_ERROR') return;
    if (event.type !== 'TOOL_CALL_END') continue;
    const { toolCallId } = event;
    const id = approvalId(toolCallId, interrupts.length);
    interrupts.push({ id, reason: 'tool_call', toolCallId, responseSchema: APPROVAL });
  }
  const outcome = interrupts.length ? { type: 'interrupt', interrupts } : { type: 'success' };
  yield { type: 'RUN_FINISHED', threadId, runId, outcome };
}

/** AG-UI publishes no server, only its schemas and encoder, so the approval logic here is this fixture's own. */
export function createRoute(model: Model) {
  const encoder = new EventEncoder();
  return async (request: Request) => {
    const input = RunAgentInputSchema.parse(await request.json());
    async function* frames() {
      for await (const event of run(model, input, request.signal)) yield Buffer.from(encoder.encodeSSE(event));
    }
    return new Response(frames() as any, { headers: { 'content-type': encoder.getContentType() } });
  };
}

export async function startServer() {
  const model = createModel();
  return { ...(await serve(createRoute(model))), ...model };
}
