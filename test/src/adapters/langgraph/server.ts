import { createModel } from '../../../integration/backends/support/model.js';

const textOf = ({ content }) =>
  typeof content === 'string' ? content : content.map(({ text }) => text ?? '').join('');
const DENIAL = { lc_source: 'hitl_interrupt_decision', lc_data: { decision: 'reject' } };

/** The runs API over a graph with the nodes `model` and `tools`, as a `fetch`. The model follows the conformance script. */
export function createServer() {
  const model = createModel();
  const threads = new Map<string, { states: any[]; runs: any[] }>();
  const streams = new Set<ReadableStreamDefaultController>();
  let faults: { down?: boolean; status?: number; loses?: boolean } = {};
  let count = 0;
  const nextId = () => String(++count).padStart(6, '0');

  function emit(run, event, data) {
    run.log.push(`id: ${run.log.length}\nevent: ${event}\ndata: ${JSON.stringify(data)}\n\n`);
    for (const listener of run.listeners) listener();
  }

  async function reply(run, messages) {
    const turn = messages.slice(messages.findLastIndex(({ type }) => type === 'human'));
    const results = turn.filter(({ type }) => type === 'tool').map(textOf);
    const message: any = { type: 'ai', id: `reply-${nextId()}`, content: [], tool_calls: [], response_metadata: {} };
    const chunk = (fields) => emit(run, 'messages', [{ type: 'AIMessageChunk', id: message.id, ...fields }, {}]);
    for await (const step of server.play(textOf(turn[0]), results.join(' ') || undefined, run.stop.signal) as any) {
      if (step.type === 'error') throw new Error(step.message);
      else if (step.type === 'finish') message.response_metadata.finish_reason = step.reason;
      else if (step.type === 'arguments') chunk({ tool_call_chunks: [{ index: 0, ...step.call }] });
      else if (step.type === 'tool-call') message.tool_calls.push({ id: nextId(), name: step.name, args: step.input });
      else if (step.type === 'question') message.tool_calls.push({ id: nextId(), name: 'ask', args: step });
      else {
        const block = {
          text: { type: 'text', text: step.text, index: 0 },
          reasoning: { type: 'reasoning', reasoning: step.text, index: 1 },
          unknown: { type: 'non_standard', value: step, index: 2 },
        }[step.type];
        const earlier = message.content.find(({ index }) => index === block.index);
        chunk({ content: [block] });
        if (earlier) earlier.text += step.text;
        else message.content.push(block);
      }
    }
    run.stop.signal.throwIfAborted();
    return message;
  }

  function resultOf({ id, name, args }, response) {
    const result = { type: 'tool', id: `result-${nextId()}`, tool_call_id: id };
    if (name === 'ask') return { ...result, content: response };
    if (response.type === 'reject') return { ...result, status: 'error', content: 'No.', additional_kwargs: DENIAL };
    try {
      return { ...result, content: model.execute(args) };
    } catch (error: any) {
      return { ...result, status: 'error', content: error.message };
    }
  }

  async function execute({ states }, run, { input, command, checkpoint_id }) {
    let state = states.find(({ checkpoint }) => checkpoint.checkpoint_id === checkpoint_id) ?? states.at(-1);
    function save(added, next, tasks: any[] = []) {
      const kept = state?.values.messages.filter(({ id }) => !added.some((message) => message.id === id)) ?? [];
      const values = { messages: [...kept, ...added] };
      const place = { checkpoint: { checkpoint_id: nextId() }, parent_checkpoint: state?.checkpoint };
      states.push((state = { ...place, values, next, tasks, metadata: { run_id: run.run_id } }));
      emit(run, 'values', values);
    }

    if (command) {
      const [response]: any[] = Object.values(command.resume);
      const calls = state.values.messages.at(-1).tool_calls;
      save(
        calls.map((call, index) => resultOf(call, response.decisions?.[index] ?? response)),
        ['model'],
      );
    } else {
      if (input) save([], ['__start__']);
      save(input?.messages ?? [], ['model']);
    }
    try {
      const message = await reply(run, state.values.messages);
      const [first] = message.tool_calls;
      const actionRequests = message.tool_calls.map(({ name, args }) => ({ name, args }));
      const interrupts = [{ id: nextId(), value: first?.name === 'ask' ? first.args : { actionRequests } }];
      save([message], first ? ['tools'] : [], first ? [{ interrupts }] : []);
      run.status = 'success';
    } catch (error: any) {
      run.status = run.stop.signal.aborted ? 'interrupted' : 'error';
      if (run.status === 'error') emit(run, 'error', { error: 'Error', message: error.message });
    }
    emit(run, 'end', {});
  }

  function streamOf(run, lastEventId, signal) {
    let position = Number(lastEventId) + 1;
    const body = new ReadableStream({
      start(stream) {
        const flush = () => {
          if (!streams.has(stream)) return;
          while (position < run.log.length) stream.enqueue(new TextEncoder().encode(run.log[position++]));
          if (run.status !== 'running' && streams.delete(stream)) stream.close();
        };
        streams.add(stream);
        signal.addEventListener('abort', () => streams.delete(stream) && stream.error(signal.reason));
        run.listeners.push(flush);
        flush();
      },
    });
    return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
  }

  function route(path: string, { method, body, headers, signal }) {
    const [, , threadId, kind, id, action] = path.split('/');
    const json = body && JSON.parse(body);
    if (!threadId) return Response.json({});
    if (!threads.has(threadId)) threads.set(threadId, { states: [], runs: [] });
    const thread = threads.get(threadId)!;
    const idOf = (state) => state.checkpoint.checkpoint_id;
    const recordOf = ({ run_id, status, created_at, kwargs }) => ({
      run_id,
      status,
      created_at,
      kwargs,
      metadata: kwargs.metadata,
    });
    if (kind === 'state')
      return Response.json((id ? thread.states.find((state) => idOf(state) === id) : thread.states.at(-1)) ?? {});
    if (kind === 'history') {
      const older = thread.states.filter((state) => !json.before || idOf(state) < json.before);
      return Response.json(older.reverse().slice(0, json.limit));
    }
    const run = thread.runs.find(({ run_id }) => run_id === id);
    if (action === 'stream') return streamOf(run, headers.get('last-event-id'), signal);
    if (action === 'cancel') return (run.stop.abort(), new Response(null, { status: 202 }));
    if (method !== 'POST') return Response.json(run ? recordOf(run) : thread.runs.map(recordOf));
    if (thread.runs.some(({ status }) => status === 'running')) return new Response('Busy.', { status: 409 });
    const kwargs = { ...json, config: { configurable: { checkpoint_id: json.checkpoint_id } } };
    const record = { run_id: nextId(), status: 'running', created_at: new Date(count), kwargs };
    thread.runs.push({ ...record, log: [], listeners: [], stop: new AbortController() });
    void execute(thread, thread.runs.at(-1), json);
    return Response.json(record);
  }

  const server = {
    ...model,
    async fetch(url, init) {
      if (faults.down) throw new TypeError('fetch failed');
      if (faults.status) return new Response('No.', { status: faults.status });
      const response = route(new URL(url).pathname, { ...init, headers: new Headers(init.headers) });
      if (!faults.loses || init.method !== 'POST') return response;
      faults.loses = false;
      return new Response('', { status: 504 });
    },
    cut() {
      faults.down = true;
      for (const stream of streams) stream.error(new TypeError('terminated'));
      streams.clear();
    },
    refuse: (status) => void (faults.status = status),
    loseNextResponse: () => void (faults.loses = true),
    restore: () => void (faults = {}),
  };
  return server;
}
