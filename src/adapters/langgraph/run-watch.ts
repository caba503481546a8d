import type { Run } from '@langchain/langgraph-sdk';
import type { State } from './history.js';
import type { ServerThread } from './server.js';

export interface RunListener {
  readonly readState: () => Promise<State | undefined>;
  readonly onIdentified: () => void;
  readonly onEnd: (state: State | undefined, run: Run | undefined) => void;
  readonly onLost: (error: unknown) => void;
}

const SHORTEST_PAUSE = 25;
const LONGEST_PAUSE = 4000;
const MOST_FAILURES = 4;

/**
 * Asks the server whether a run is over: at once when the stream hints so, and otherwise at growing intervals,
 * which also finds the end of a run whose events never arrive.
 */
export class RunWatch {
  #closed = false;
  #pause = 500;
  #wake: (() => void) | undefined;

  /** A resumed run comes without its ID, which is then looked up. */
  constructor(
    private readonly server: ServerThread,
    public runId: string | undefined,
    private readonly listener: RunListener,
  ) {
    void this.#poll();
  }

  check(): void {
    this.#pause = SHORTEST_PAUSE;
    this.#wake?.();
  }

  async cancel(): Promise<void> {
    const runId = await this.#identify();
    if (runId) await this.server.cancel(runId);
    this.check();
  }

  close(): void {
    this.#closed = true;
    this.#wake?.();
  }

  async #identify(): Promise<string | undefined> {
    if (this.runId) return this.runId;
    this.runId = (await this.server.activeRun())?.run_id ?? this.runId;
    this.listener.onIdentified();
    return this.runId;
  }

  /** `undefined` while the run goes on. */
  async #outcome(): Promise<Parameters<RunListener['onEnd']> | undefined> {
    const runId = await this.#identify();
    const run = runId === undefined ? undefined : await this.server.run(runId);
    if (run?.status === 'pending' || run?.status === 'running') return undefined;
    return [await this.listener.readState(), run];
  }

  async #poll(): Promise<void> {
    for (let failures = 0; !this.#closed; await this.#sleep()) {
      let outcome;
      try {
        outcome = await this.#outcome();
        failures = 0;
      } catch (error) {
        if (!this.#closed && ++failures === MOST_FAILURES) return this.listener.onLost(error);
        this.#pause = Math.min(this.#pause, 1000);
      }
      if (this.#closed) return;
      if (outcome) return this.listener.onEnd(...outcome);
    }
  }

  #sleep(): Promise<void> {
    return new Promise((resolve) => {
      const timer = setTimeout(resolve, this.#pause);
      this.#pause = Math.min(this.#pause * 2, LONGEST_PAUSE);
      this.#wake = () => {
        clearTimeout(timer);
        resolve();
      };
    });
  }
}
