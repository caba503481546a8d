import { DISCONNECTED, errorOf, messageOf } from '../../../runtime/adapter/failure.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { orDisconnected } from '../local/read-text.js';
import { responseError } from '../shared/http.js';
import { readEvents } from '../shared/sse.js';

interface Chunk {
  readonly error?: unknown;
  readonly choices?: readonly {
    readonly index?: number;
    readonly finish_reason?: string | null;
    readonly delta?: {
      readonly content?: unknown;
      readonly refusal?: unknown;
      // Servers disagree on the name.
      readonly reasoning?: unknown;
      readonly reasoning_content?: unknown;
      readonly tool_calls?: readonly unknown[] | null;
    };
  }[];
}

const EARLY_ENDS = new Map([
  ['length', "The reply reached the model's length limit."],
  ['content_filter', "The provider's content filter ended the reply."],
]);

function parseChunk(event: string, data: string): Chunk | null {
  try {
    return JSON.parse(data) as Chunk | null;
  } catch {
    if (event === 'error') return { error: data };
    throw new Error(
      'The server sent an event that is not JSON. Check that the address is a chat-completions endpoint.',
    );
  }
}

/** Translates a streamed chat completion, and throws if it ends before the server has finished. */
export async function* readCompletion(response: Response, address: string): AsyncGenerator<string | ChatPart> {
  const toolCalls: unknown[] = [];
  let reasoning = '';
  let thinking = false;
  let progress: 'none' | 'started' | 'finished' = 'none';

  for await (const { event = 'message', data } of orDisconnected(readEvents(response))) {
    if (data.trim() === '[DONE]') {
      // Other protocols end in the same way.
      if (progress === 'started') progress = 'finished';
      break;
    }
    if (!data || event === 'ping') continue;
    if (event !== 'message' && event !== 'error') {
      yield { type: 'unknown', raw: { event, data } };
      continue;
    }
    const chunk = parseChunk(event, data);
    if (chunk?.error || event === 'error') throw new Error(messageOf(chunk?.error ?? chunk));
    const choice = chunk?.choices?.find(({ index }) => !index);
    if (!choice) continue;
    if (progress === 'none') progress = 'started';

    const { delta = {}, finish_reason: finishReason } = choice;
    const thought = delta?.reasoning_content ?? delta?.reasoning;
    const content = delta?.content || delta?.refusal;
    if (thought && typeof thought === 'string') {
      thinking = true;
      yield { type: 'reasoning', id: 'reasoning', text: (reasoning += thought), streaming: true };
    }
    if (content && thinking) {
      thinking = false;
      yield { type: 'reasoning', id: 'reasoning', text: reasoning };
    }
    if (content) yield typeof content === 'string' ? content : { type: 'unknown', raw: content };
    toolCalls.push(...(delta?.tool_calls ?? []));
    if (finishReason) progress = 'finished';
    const message = EARLY_ENDS.get(finishReason ?? '');
    if (message) yield { type: 'error', id: 'finish', code: finishReason!, message };
  }

  if (toolCalls.length) yield { type: 'unknown', raw: { tool_calls: toolCalls } };
  if (progress === 'started') throw errorOf(DISCONNECTED);
  if (progress === 'none') throw responseError(address, { status: response.status });
}
