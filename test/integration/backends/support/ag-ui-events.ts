import { randomUUID } from 'node:crypto';

/** The AG-UI events for one model response. `ask` gives those for a question, which each server handles its own way. */
export async function* eventsOf(
  steps: AsyncIterable<any>,
  ask: (step: any) => any[],
  onFinishReason?: (reason: string) => void,
) {
  let messageId: string = randomUUID();
  let writing = false;
  for await (const step of steps) {
    if (step.type === 'text') {
      if (!writing) yield { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' };
      writing = true;
      yield { type: 'TEXT_MESSAGE_CONTENT', messageId, delta: step.text };
    } else if (step.type === 'reasoning') {
      const thought = { messageId: randomUUID() };
      yield { type: 'REASONING_START', ...thought };
      yield { type: 'REASONING_MESSAGE_START', ...thought, role: 'reasoning' };
      yield { type: 'REASONING_MESSAGE_CONTENT', ...thought, delta: step.text };
      yield { type: 'REASONING_MESSAGE_END', ...thought };
      yield { type: 'REASONING_END', ...thought };
    } else if (step.type === 'tool-call') {
      const toolCallId = step.id ?? randomUUID();
      yield { type: 'TOOL_CALL_START', toolCallId, toolCallName: step.name, parentMessageId: messageId };
      yield { type: 'TOOL_CALL_ARGS', toolCallId, delta: JSON.stringify(step.input) };
      yield { type: 'TOOL_CALL_END', toolCallId };
    } else if (step.type === 'question') yield* ask(step);
    else if (step.type === 'message-id') messageId = step.id;
    else if (step.type === 'finish') onFinishReason?.(step.reason);
    else if (step.type === 'unknown') yield { type: 'FUTURE_EVENT', detail: step.marker };
    else return yield { type: 'RUN_ERROR', message: step.message };
  }
  if (writing) yield { type: 'TEXT_MESSAGE_END', messageId };
}

/** Answers each request with the next of `queue`, for a test that needs events that the model's script lacks. */
export function replay(...queue: (object[] | ((body: any) => object[]))[]) {
  const bodies: any[] = [];
  async function fetch(_url: unknown, init?: RequestInit) {
    const body = JSON.parse(init!.body as string);
    bodies.push(body);
    const next = queue.shift()!;
    const { threadId, runId } = body;
    const frames = (typeof next === 'function' ? next(body) : next).map((event: any) => {
      const ids = /^RUN_(STARTED|FINISHED)/.test(event.type) && { threadId, runId };
      return `data: ${JSON.stringify({ ...ids, ...event })}\n\n`;
    });
    return new Response(frames.join(''), { headers: { 'content-type': 'text/event-stream' } });
  }
  return { fetch, bodies };
}

export const STARTED = { type: 'RUN_STARTED' };
export const FINISHED = { type: 'RUN_FINISHED' };

export const say = (messageId: string, delta: string) => [
  { type: 'TEXT_MESSAGE_START', messageId, role: 'assistant' },
  { type: 'TEXT_MESSAGE_CONTENT', messageId, delta },
  { type: 'TEXT_MESSAGE_END', messageId },
];

export const pauseOn = (...interrupts: object[]) => ({ ...FINISHED, outcome: { type: 'interrupt', interrupts } });
