import type { BaseMessage } from '@langchain/core/messages';
import type { Client } from '@langchain/langgraph-sdk/client';
import { StreamController } from '@langchain/langgraph-sdk/stream';
import { isRecord } from '../../../runtime/equal.js';

export interface ConnectionOptions {
  readonly client: Client;
  readonly assistantId: string;
  readonly threadId: string;
  readonly messagesKey: string;
  readonly fetch?: typeof fetch;
  readonly onMessages: () => void;
  /** A run may have ended. Servers replay the ends of earlier runs too, so only the run's own record can say. */
  readonly onRunEnd: () => void;
  /** The event stream broke. `final` means that the client has given up. */
  readonly onCut: (final: boolean) => void;
}

const RECONNECT_ATTEMPTS = 4;
const ACCEPTANCE_TIMEOUT = 10_000;
const RUN_ENDS: readonly unknown[] = ['completed', 'failed', 'interrupted'];

/** One `StreamController`, which starts runs and streams their messages. */
export class Connection {
  readonly #stream: StreamController;
  readonly #options: ConnectionOptions;
  #onCreated: ((runId: string) => void) | undefined;
  #runEnds = 0;
  #closed = false;
  /** The error of the latest run that the stream has seen end. */
  runError: string | undefined;

  constructor(options: ConnectionOptions) {
    const { client, assistantId, threadId, messagesKey, fetch, onMessages, onRunEnd, onCut } = options;
    this.#options = options;
    this.#stream = new StreamController({
      client: client as Client<Record<string, unknown>>,
      assistantId,
      threadId,
      messagesKey,
      fetch,
      optimistic: false,
      maxReconnectAttempts: RECONNECT_ATTEMPTS,
      reconnectDelayMs: (attempt) => 125 * 2 ** attempt,
      onReconnect: () => this.#closed || onCut(false),
      onCreated: ({ runId }) => this.#onCreated?.(runId),
    });
    this.#stream.rootStore.subscribe(() => this.#closed || onMessages());
    this.#stream.subscribeThread((thread) => {
      thread?.onError(() => this.#closed || onCut(true));
      thread?.onEvent((event) => {
        if (this.#closed || event.method !== 'lifecycle' || event.params.namespace.length) return;
        this.runError = event.params.data.error;
        if (!RUN_ENDS.includes(event.params.data.event)) return;
        this.#runEnds++;
        onRunEnd();
      });
    });
  }

  get ready(): Promise<void> {
    return this.#stream.hydrationPromise;
  }

  get messages(): readonly BaseMessage[] {
    return this.#stream.rootStore.getSnapshot().messages;
  }

  /** Resolves with the run's ID once the server has accepted it. The controller's own promise tells neither. */
  async submit(input: object | null, forkFrom?: string): Promise<string> {
    // The controller can take a finished run for a live one, and would ask the server to interrupt it.
    await this.#stream.disconnect();
    return new Promise((resolve, reject) => {
      const runEnds = this.#runEnds;
      let failure: unknown = new Error('The server did not accept the message.');
      let accepted = false;
      let timer: ReturnType<typeof setTimeout> | undefined;
      this.#onCreated = (runId) => {
        accepted = true;
        clearTimeout(timer);
        resolve(runId);
      };
      this.#stream.submit(input, { forkFrom, onError: (error) => (failure = error) }).then(() => {
        // The replayed end of an earlier run settles the promise while the request is still on its way.
        const wait = this.#runEnds === runEnds || this.#closed ? 0 : ACCEPTANCE_TIMEOUT;
        if (!accepted) timer = setTimeout(reject, wait, failure);
      }, reject);
    });
  }

  async resume(values: Record<string, unknown>): Promise<void> {
    const { client, threadId, assistantId } = this.#options;
    try {
      await this.#stream.respondAll(values, { strictResume: true });
    } catch (error) {
      if (!isRecord(error) || error.code !== 'no_such_run') throw error;
      // The stream knows only runs that were started through it since the server came up.
      await client.runs.create(threadId, assistantId, { command: { resume: values } });
    }
  }

  close(): void {
    this.#closed = true;
    void this.#stream.dispose();
  }
}
