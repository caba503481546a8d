import { DISCONNECTED, errorOf, messageOf } from '../../../runtime/adapter/failure.js';
import type { RunOutcome } from '../../../runtime/conversation/driver.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { orDisconnected } from '../local/read-text.js';
import { endingOfFinishReason } from '../shared/finish-reasons.js';
import { responseError } from '../shared/http.js';
import { readEvents } from '../shared/sse.js';
import { createThoughtSplitter, type ThoughtsAndText } from '../shared/think-tags.js';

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
export async function* readCompletion(
  response: Response,
  address: string,
): AsyncGenerator<string | ChatPart, RunOutcome['ending']> {
  const toolCalls: unknown[] = [];
  let reasoning = '';
  let thinking = false;
  let progress: 'none' | 'started' | 'finished' = 'none';
  let ending: RunOutcome['ending'];
  const splitter = createThoughtSplitter();

  function* write({ thoughts, text }: ThoughtsAndText): Generator<string | ChatPart> {
    if (thoughts) {
      thinking = true;
      yield { type: 'reasoning', id: 'reasoning', text: (reasoning += thoughts), streaming: true };
    }
    if (!text) return;
    if (thinking) yield { type: 'reasoning', id: 'reasoning', text: reasoning };
    thinking = false;
    yield text;
  }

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
    if (typeof thought === 'string') yield* write({ thoughts: thought, text: '' });
    if (typeof content === 'string') yield* write(splitter.push(content));
    else if (content) yield { type: 'unknown', raw: content };
    toolCalls.push(...(delta?.tool_calls ?? []));
    if (!finishReason) continue;
    progress = 'finished';
    ending = endingOfFinishReason(finishReason);
  }

  yield* write(splitter.end());
  if (toolCalls.length) yield { type: 'unknown', raw: { tool_calls: toolCalls } };
  if (progress === 'started') throw errorOf(DISCONNECTED);
  if (progress === 'none') throw responseError(address, { status: response.status });
  return ending;
}
