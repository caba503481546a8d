import { onTestFinished, vi } from 'vitest';
import '../../../integration/backends/eve/polyfill.js';

/** One session behind the global `fetch`, which is the only one that eve's client uses. The test writes its log. */
export function createServer() {
  const lines: string[] = [];
  const flushes = new Set<() => void>();
  const posts: any[] = [];
  const cuts = new Set<() => void>();
  let turns = 0;
  let isGone = false;

  function write(line: object) {
    lines.push(`${JSON.stringify(line)}\n`);
    for (const flush of flushes) flush();
  }

  const commit = (facts: object) =>
    write({ at: new Date().toISOString(), facts: Object.entries(facts).map(([type, data]) => ({ type, data })) });
  const ids = () => ({ deliveryId: `delivery-${posts.length}`, turnId: `turn-${turns}`, runId: `run-${turns}` });

  function streamOf(query: URLSearchParams) {
    const start = Number(query.get('startIndex') ?? 0);
    let position = start < 0 ? Math.max(0, lines.length + start) : start;
    let flush;
    const body = new ReadableStream({
      start(stream) {
        flush = () => {
          while (position < lines.length) stream.enqueue(new TextEncoder().encode(lines[position++]));
        };
        flushes.add(flush);
        cuts.add(() => flushes.delete(flush) && stream.close());
        flush();
      },
      cancel: () => void flushes.delete(flush),
    });
    const headers = { 'x-eve-stream-version': '27', 'x-eve-stream-tail-index': String(lines.length - 1) };
    return new Response(body, { headers });
  }

  const server = {
    posts,
    commit,
    /** The status of the answer to each command. The session gets the command all the same. */
    status: 202,
    /** Starts a turn for the last message. */
    beginTurn() {
      const follows = turns++ ? `turn-${turns - 1}` : null;
      const { deliveryId, turnId, runId } = ids();
      commit({
        ...(!follows && { 'session.started': {} }),
        'delivery.admitted': { deliveryId },
        'turn.started': { turnId, follows, cause: { deliveryId } },
        'delivery.consumed': { deliveryId, turnId, parts: [{ kind: 'text', text: posts.at(-1).message }] },
        'model.requested': { owner: { turnId }, runId },
        'model.started': { runId, attempt: 0, modelId: 'model' },
      });
    },
    stream(delta: string) {
      const { turnId, runId } = ids();
      const data = { delta, kind: 'text', partId: `part-${turns}`, runId };
      write({ progress: { type: 'content.delta', scope: { runId, turnId }, data } });
    },
    endTurn(text: string, { outcome = 'completed', finishReason = 'stop', message = 'Broke.' } = {}) {
      const { deliveryId, turnId, runId } = ids();
      const content = { kind: 'text', partId: `part-${turns}`, phase: 'reply', runId, value: text };
      commit({
        ...(text && { 'content.completed': content }),
        'model.settled': { runId, outcome: 'completed', finishReason },
        'turn.settled': { turnId, outcome, ...(outcome === 'failed' && { error: { code: 'X', message } }) },
        'delivery.settled': { deliveryId, outcome: 'handled', turnId },
      });
    },
    askToApprove() {
      const { deliveryId, turnId, runId } = ids();
      const [callId, interactionId] = ['call', 'approval'];
      const capability = { kind: 'tool', name: 'deploy' };
      commit({
        'call.requested': { callId, owner: { runId }, capability, input: { target: 'staging' } },
        'model.settled': { runId, outcome: 'completed' },
        'interaction.opened': { interactionId, subject: { callId }, request: { kind: 'approval', prompt: 'Deploy?' } },
        'turn.paused': { turnId, awaiting: [{ interactionId }] },
        'delivery.settled': { deliveryId, outcome: 'awaiting-input', turnId },
      });
    },
    /** Ends the session and drops its log, with no word on the stream. */
    dropLog() {
      isGone = true;
      for (const cut of cuts) cut();
    },
    /** Settles the last command, which changed nothing. */
    turnDown(reason: string) {
      const { deliveryId } = ids();
      commit({ 'delivery.admitted': { deliveryId }, 'delivery.settled': { deliveryId, outcome: 'refused', reason } });
    },
  };

  vi.stubGlobal('fetch', async (url, { method, body }) => {
    if (isGone) return Response.json({ error: 'Session history is no longer available.' }, { status: 410 });
    if (method !== 'POST') return streamOf(new URL(url).searchParams);
    posts.push(JSON.parse(body));
    return Response.json({ sessionId: 'session', deliveryId: ids().deliveryId }, { status: server.status });
  });
  onTestFinished(() => void vi.unstubAllGlobals());
  return server;
}
