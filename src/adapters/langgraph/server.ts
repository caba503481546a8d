import type { BaseMessage } from '@langchain/core/messages';
import type { RunsInvokePayload } from '@langchain/langgraph-sdk';
import { Client } from '@langchain/langgraph-sdk/client';
import type { DriverHost, DriverRequest } from '../../../runtime/conversation/driver.js';
import { isRecord } from '../../../runtime/equal.js';
import { createHttpFetch, responseError } from '../shared/http.js';
import { instanceOf, recordsIn, type Run, type State } from './records.js';
import type { LangGraphRuntimeOptions } from './types.js';

const RUNS_PAGE = 1000;
/** Enough to hide a stream that a gateway has ended. After that the engine says so, and goes on trying. */
const STREAM_RECONNECTS = { maxReconnectAttempts: 2, reconnectDelayMs: () => 100 };

/** A client of the application's own throws errors that have a status but no code, and the code tells a refusal from a lost response. */
export function explain(thrown: unknown): never {
  const error = isRecord(thrown) ? thrown : {};
  if (typeof error.status !== 'number') throw thrown;
  const body = String(error.text ?? error.message);
  // The JavaScript server turns down a second run with 422, although nothing is wrong with the message.
  const isBusy = error.status === 422 && body.includes('already running');
  if (error.code && !isBusy) throw thrown;
  throw responseError('The LangGraph server', { status: isBusy ? 409 : error.status, body });
}

export function undefinedIfMissing(error: unknown): undefined {
  if (!isRecord(error) || error.status !== 404) explain(error);
}

export function createClient(host: {
  readonly options: () => LangGraphRuntimeOptions;
  readonly signal?: AbortSignal;
}): Client {
  return new Client({
    apiUrl: new URL(host.options().url!, globalThis.location?.href).href,
    // Otherwise the client sends any key that it finds in the environment.
    apiKey: null,
    callerOptions: { fetch: createHttpFetch(host.options), maxRetries: 0 },
    // With a hook, the client also stops sharing one response between runtimes whose headers may differ.
    onRequest: (_url, init) => ({ ...init, signal: init.signal ?? host.signal }),
  });
}

export type ServerThread = ReturnType<typeof createServerThread>;

/** The requests about one thread. */
export function createServerThread(host: DriverHost<LangGraphRuntimeOptions>, threadId: string) {
  const client = host.options().client ?? createClient(host);
  const { signal } = host;
  const messagesKey = () => host.options().messagesKey ?? 'messages';
  let takesConfig = false;

  /** The JavaScript server takes only an ID for `before`, and the Python server only a config, which is the client's type. */
  async function historyPage(limit: number, id: string | undefined): Promise<State[]> {
    const before = takesConfig && id ? { configurable: { checkpoint_id: id } } : (id as undefined);
    try {
      return await client.threads.getHistory<State['values']>(threadId, { limit, before, signal });
    } catch (error) {
      if (!id || takesConfig || !isRecord(error) || error.status !== 422) throw error;
      takesConfig = true;
      return historyPage(limit, id);
    }
  }

  return {
    client,
    messagesKey,
    messagesIn: (values: unknown): BaseMessage[] | undefined => recordsIn(values, messagesKey())?.map(instanceOf),

    create: (signal: AbortSignal) => client.threads.create({ threadId, ifExists: 'do_nothing', signal }).catch(explain),

    /** `undefined` for a thread that does not exist yet. */
    latestState: (): Promise<State | undefined> =>
      client.threads.getState<State['values']>(threadId, undefined, { signal }).catch(undefinedIfMissing),

    stateAt: (checkpointId: string): Promise<State> =>
      client.threads.getState<State['values']>(threadId, checkpointId, { signal }).catch(explain),

    /** The newest checkpoint of a subgraph. */
    async subgraphState(namespace: string): Promise<State | undefined> {
      const checkpoint = { checkpoint_ns: namespace };
      const [state] = await client.threads.getHistory<State['values']>(threadId, { checkpoint, limit: 1, signal });
      return state?.checkpoint?.checkpoint_ns === namespace ? state : undefined;
    },

    metadata: async () => (await client.threads.get(threadId, { signal })).metadata,

    addMetadata: (metadata: Record<string, unknown>) => client.threads.update(threadId, { metadata, signal }),

    historyPage: (limit: number, before?: string): Promise<State[]> => historyPage(limit, before).catch(explain),

    /** Oldest first. */
    async runs(): Promise<Run[]> {
      const runs: Run[] = [];
      for (let offset = 0; runs.length === offset; offset += RUNS_PAGE) {
        const page = await client.runs.list(threadId, { limit: RUNS_PAGE, offset, signal }).catch(undefinedIfMissing);
        runs.push(...(page ?? []));
      }
      return runs.sort((a, b) => Date.parse(a.created_at) - Date.parse(b.created_at));
    },

    run: (runId: string): Promise<Run | undefined> =>
      client.runs.get(threadId, runId, { signal }).catch(undefinedIfMissing),

    /** The server refuses this while another run is under way, so two tabs cannot both act on one state. */
    async start(
      payload: Pick<RunsInvokePayload, 'input' | 'command' | 'checkpointId' | 'metadata'>,
      request: DriverRequest,
    ) {
      const run: Run = await client.runs
        .create(threadId, host.options().assistantId ?? 'agent', {
          ...payload,
          context: await request.body(),
          streamMode: ['values', 'messages-tuple'],
          streamSubgraphs: true,
          streamResumable: true,
          multitaskStrategy: 'reject',
          ifNotExists: 'create',
          strictResume: payload.command && true,
          signal: request.signal,
        })
        .catch(explain);
      return run;
    },

    /** Without `lastEventId`, the stream begins with the run's first event. */
    events: (runId: string, lastEventId: string | undefined, signal: AbortSignal) =>
      client.runs.joinStream(threadId, runId, { lastEventId: lastEventId ?? '-1', signal, ...STREAM_RECONNECTS }),

    cancel: (runId: string) => client.runs.cancel(threadId, runId, false, 'interrupt', { signal }).catch(explain),
  };
}
