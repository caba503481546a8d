// Each thread's latest run. It goes on when its page has gone, and is stored as it goes, so that a page can rejoin it.

import { EventEmitter, once } from 'node:events';
import { database } from './database.js';

const insertChunk = database.prepare('INSERT INTO chunks VALUES (?, ?)');
const selectChunks = database.prepare('SELECT chunk FROM chunks WHERE threadId = ? ORDER BY rowid');
const deleteChunks = database.prepare('DELETE FROM chunks WHERE threadId = ?');

const ENDINGS = ['finish', 'abort', 'error'];
const RESTARTED = { type: 'error', errorText: 'The server restarted before this reply was finished.' };

/** The runs that are under way, by thread. */
const running = new Map();

async function record(threadId, run, stream) {
  try {
    for await (const chunk of stream) {
      if (running.get(threadId) === run) insertChunk.run(threadId, JSON.stringify(chunk));
      run.chunks.push(chunk);
      run.changes.emit('change');
    }
  } finally {
    if (running.get(threadId) === run) running.delete(threadId);
    run.isOver = true;
    run.changes.emit('change');
  }
}

/** A run's chunks from its start, and then each new one as it comes. */
async function* follow(run) {
  for (let next = 0; next < run.chunks.length || !run.isOver;) {
    if (next < run.chunks.length) yield run.chunks[next++];
    else await once(run.changes, 'change');
  }
}

export function stopRun(threadId) {
  running.get(threadId)?.abort.abort();
}

export function forgetRun(threadId) {
  stopRun(threadId);
  running.delete(threadId);
  deleteChunks.run(threadId);
}

/** Starts a run in place of the thread's last one. `produce` gets the signal for Stop, and returns the chunks. */
export function startRun(threadId, produce) {
  forgetRun(threadId);
  const run = { chunks: [], changes: new EventEmitter(), abort: new AbortController(), isOver: false };
  running.set(threadId, run);
  record(threadId, run, produce(run.abort.signal)).catch(console.error);
  return ReadableStream.from(follow(run));
}

/** The thread's latest run from its start, if it has had one. */
export function replayRun(threadId) {
  if (running.has(threadId)) return ReadableStream.from(follow(running.get(threadId)));
  const chunks = selectChunks.all(threadId).map(({ chunk }) => JSON.parse(chunk));
  if (!chunks.length) return undefined;
  return ReadableStream.from(chunks.some(({ type }) => ENDINGS.includes(type)) ? chunks : [...chunks, RESTARTED]);
}
