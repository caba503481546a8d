import { AIMessage, type BaseMessage } from '@langchain/core/messages';
import type { Interrupt, Message, Run } from '@langchain/langgraph-sdk';
import type { Client } from '@langchain/langgraph-sdk/client';
import { ensureMessageInstances } from '@langchain/langgraph-sdk/ui';
import { isRecord } from '../../../runtime/equal.js';
import { History, type State } from './history.js';

function undefinedIfMissing(error: unknown): undefined {
  if (!isRecord(error) || error.status !== 404) throw error;
}

/** A record of a kind that LangChain does not know must not cost the reader the rest of the thread. */
function instanceOf(record: Message): BaseMessage {
  try {
    return ensureMessageInstances([record])[0] as BaseMessage;
  } catch {
    return new AIMessage({ id: record?.id, content: [{ type: 'non_standard', value: record }] });
  }
}

/** The server lists the interrupts of a task that has since finished, too. */
export function interruptsOf(state: State | undefined): Interrupt[] {
  return state?.tasks?.flatMap(({ interrupts, result }) => (result ? [] : (interrupts ?? []))) ?? [];
}

/** What the server has on record for one thread. */
export class ServerThread {
  readonly history: History;

  constructor(
    readonly client: Client,
    readonly id: string,
    readonly messagesKey: string,
    readonly signal: AbortSignal,
  ) {
    this.history = new History(
      // The client's type for `before` is a config, but the server takes an ID.
      (limit, before) => client.threads.getHistory(id, { limit, before: before as undefined, signal }),
      (state) => this.#recordsOf(state).flatMap((record) => record?.id ?? []),
    );
  }

  messagesOf(state: State | undefined): BaseMessage[] {
    return this.#recordsOf(state).map(instanceOf);
  }

  async create(): Promise<void> {
    await this.client.threads.create({ threadId: this.id, ifExists: 'do_nothing', signal: this.signal });
  }

  /** `undefined` for a thread that does not exist yet. */
  latestState(): Promise<State | undefined> {
    return this.stateAt(undefined).catch(undefinedIfMissing);
  }

  stateAt(checkpointId: string | undefined): Promise<State> {
    return this.client.threads.getState(this.id, checkpointId, { signal: this.signal });
  }

  /** Asks in the order that a run passes through, so that one which starts meanwhile is not missed. */
  async activeRun(): Promise<Run | undefined> {
    for (const status of ['pending', 'running'] as const) {
      const options = { status, limit: 1, signal: this.signal };
      const runs = await this.client.runs.list(this.id, options).catch(undefinedIfMissing);
      if (runs?.length) return runs[0];
    }
    return undefined;
  }

  run(runId: string): Promise<Run | undefined> {
    return this.client.runs.get(this.id, runId, { signal: this.signal }).catch(undefinedIfMissing);
  }

  /** The controller's `stop` hides a failed request, and sends none for a run that it has only rejoined. */
  async cancel(runId: string): Promise<void> {
    await this.client.runs.cancel(this.id, runId, false, 'interrupt', { signal: this.signal });
  }

  #recordsOf(state: State | undefined): Message[] {
    const messages = state?.values?.[this.messagesKey];
    return Array.isArray(messages) ? (messages as Message[]) : [];
  }
}
