// Reads a UI message stream. The SDK's own reader takes any end for success, refuses what it does not know, and merges nothing.

import type { UIMessageChunk } from 'ai';
import { DISCONNECTED, errorOf } from '../../../runtime/adapter/failure.js';
import { mergeDeltas } from '../../../runtime/conversation/bursts.js';
import { isRecord } from '../../../runtime/equal.js';
import { responseError } from '../shared/http.js';
import { readEvents } from '../shared/sse.js';
import { createVersion4Check } from './older-versions.js';

export type Chunks = AsyncGenerator<UIMessageChunk, void, void>;

/** The SDK parses all of a call's arguments again for each delta. So deltas are collected for 1 ms for each this many characters. */
const CHARACTERS_PER_MILLISECOND = 2000;

function isChunk(value: unknown): value is UIMessageChunk {
  if (!isRecord(value) || typeof value.type !== 'string') return false;
  if (value.type === 'tool-input-delta') return typeof value.inputTextDelta === 'string';
  return (value.type !== 'text-delta' && value.type !== 'reasoning-delta') || typeof value.delta === 'string';
}

function parseChunk(data: string): UIMessageChunk | undefined {
  try {
    const value: unknown = JSON.parse(data, data.includes('__proto__') ? refusePrototypeKey : undefined);
    return isChunk(value) ? value : undefined;
  } catch {
    return undefined;
  }
}

/** The SDK merges metadata key by key, and its own reader refuses this one too. */
function refusePrototypeKey(key: string, value: unknown): unknown {
  if (key === '__proto__') throw new SyntaxError('The key __proto__ is not allowed.');
  return value;
}

async function* parseChunks(response: Response, url: string): Chunks {
  // A stream that is written by hand may have neither `start` nor `finish`.
  let state: 'empty' | 'unframed' | 'started' | 'finished' = 'empty';
  try {
    for await (const { data } of readEvents(response, createVersion4Check())) {
      if (!data || data === '[DONE]') continue;
      const chunk = parseChunk(data);
      if (!chunk && state === 'empty') throw responseError(url, { status: 200 });
      if (!chunk) throw new Error(`The server sent an event that is no message chunk: ${data.slice(0, 100)}`);
      if (state === 'empty') state = 'unframed';
      if (chunk.type === 'start' || chunk.type === 'start-step') state = 'started';
      if (chunk.type === 'finish' || chunk.type === 'abort') state = 'finished';
      yield chunk;
    }
  } catch (error) {
    // `fetch` reports a broken body as a TypeError.
    if (!(error instanceof TypeError)) throw error;
    if (state !== 'finished') state = 'started';
  }
  if (state === 'started') throw errorOf(DISCONNECTED);
  if (state === 'empty') throw responseError(url, { status: 200 });
}

function merge(earlier: UIMessageChunk, later: UIMessageChunk): UIMessageChunk | undefined {
  // Each output of a call replaces the preliminary one before it.
  if (earlier.type === 'tool-output-available' && earlier.preliminary)
    return later.type === earlier.type && later.toolCallId === earlier.toolCallId ? later : undefined;
  if (earlier.type === 'tool-input-delta') {
    if (later.type !== earlier.type || later.toolCallId !== earlier.toolCallId) return undefined;
    return { ...later, inputTextDelta: earlier.inputTextDelta + later.inputTextDelta };
  }
  if (earlier.type !== 'text-delta' && earlier.type !== 'reasoning-delta') return undefined;
  if (later.type !== earlier.type || later.id !== earlier.id) return undefined;
  const providerMetadata = later.providerMetadata ?? earlier.providerMetadata;
  return { ...later, delta: earlier.delta + later.delta, providerMetadata };
}

/** Fails if the response is no such stream, or ends before the server has finished. */
export function readChunks(response: Response, url: string): Chunks {
  const lengths = new Map<string, number>();
  return mergeDeltas<UIMessageChunk>(parseChunks(response, url), {
    merge,
    waitAfter(chunk) {
      if (chunk.type !== 'tool-input-delta') return 0;
      const length = (lengths.get(chunk.toolCallId) ?? 0) + chunk.inputTextDelta.length;
      lengths.set(chunk.toolCallId, length);
      return length / CHARACTERS_PER_MILLISECOND;
    },
  }) as Chunks;
}

export function streamOf(chunks: Chunks): ReadableStream<UIMessageChunk> {
  return new ReadableStream(
    {
      async pull(controller) {
        const { done, value } = await chunks.next();
        if (done) controller.close();
        else controller.enqueue(value);
      },
      // Not awaited, because a generator returns only after the chunk that it is waiting for.
      cancel: () => void chunks.return().catch(() => {}),
    },
    // A failure discards whatever is queued, so nothing is read ahead.
    { highWaterMark: 0 },
  );
}
