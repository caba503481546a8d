import { EventEmitter, once } from 'node:events';
import { appendFileSync, existsSync, readFileSync, writeFileSync } from 'node:fs';
import type { UIMessageChunk } from 'ai';
import type { FileFor } from './data.ts';

type Chunks = ReadableStream<UIMessageChunk>;

interface Run {
  readonly chunks: UIMessageChunk[];
  readonly changes: EventEmitter;
  readonly abort: AbortController;
  isOver: boolean;
}

const ENDINGS = new Set(['finish', 'abort', 'error']);
const RESTARTED: UIMessageChunk = { type: 'error', errorText: 'The server restarted before this reply was finished.' };

/** A run's chunks from its start, and then each new one as it comes. */
async function* follow(run: Run): AsyncGenerator<UIMessageChunk> {
  for (let next = 0; next < run.chunks.length || !run.isOver;) {
    if (next < run.chunks.length) yield run.chunks[next++];
    else await once(run.changes, 'change');
  }
}

/** A run that is no longer in memory. If its file has no ending, the process died during it. */
function readRun(file: string): UIMessageChunk[] {
  // What follows the last line break is nothing, or a line that was never finished.
  const lines = readFileSync(file, 'utf8').split('\n').slice(0, -1);
  const chunks = lines.map((line) => JSON.parse(line) as UIMessageChunk);
  return chunks.some(({ type }) => ENDINGS.has(type)) ? chunks : [...chunks, RESTARTED];
}

/** Each thread's latest run. It goes on without a listener and is written to disk as it goes, so that a page can rejoin it. */
export function createRuns(fileFor: FileFor) {
  const live = new Map<string, Run>();

  async function record(threadId: string, run: Run, produce: (signal: AbortSignal) => Promise<Chunks>) {
    const file = fileFor(threadId);
    const add = (chunk: UIMessageChunk) => {
      if (live.get(threadId) === run) appendFileSync(file, `${JSON.stringify(chunk)}\n`);
      run.chunks.push(chunk);
      run.changes.emit('change');
    };
    try {
      for await (const chunk of await produce(run.abort.signal)) add(chunk);
    } catch (error) {
      run.chunks.push({ type: 'error', errorText: (error as Error).message });
    }
    run.isOver = true;
    run.changes.emit('change');
    if (live.get(threadId) === run) live.delete(threadId);
  }

  function stop(threadId: string): void {
    live.get(threadId)?.abort.abort();
  }

  return {
    stop,
    /** Starts a run in place of the thread's last one. */
    start(threadId: string, produce: (signal: AbortSignal) => Promise<Chunks>): Chunks {
      const run: Run = { chunks: [], changes: new EventEmitter(), abort: new AbortController(), isOver: false };
      stop(threadId);
      writeFileSync(fileFor(threadId), '');
      live.set(threadId, run);
      void record(threadId, run, produce);
      return ReadableStream.from(follow(run));
    },
    /** The thread's latest run from its start, if it has had one. */
    replay(threadId: string): Chunks | undefined {
      const run = live.get(threadId);
      if (run) return ReadableStream.from(follow(run));
      const file = fileFor(threadId);
      return existsSync(file) ? ReadableStream.from(readRun(file)) : undefined;
    },
  };
}
