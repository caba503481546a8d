import type { ConformanceFixture, Feature, OpenOptions } from './fixture.js';
import type { Probe } from './probe.js';

export interface ScenarioContext {
  readonly fixture: ConformanceFixture;
  /** A runtime on a new thread. */
  readonly chat: Probe;
  /** Opens a runtime at the next revision: on a new thread, or on one that `leave` returned. */
  readonly open: (options?: Omit<OpenOptions, 'revision'>) => Promise<Probe>;
  /** Disposes of a runtime, as closing its page would, and returns what opens its thread again. */
  readonly leave: (chat: Probe) => Promise<Pick<OpenOptions, 'threadId' | 'saved'>>;
}

export interface Scenario {
  readonly name: string;
  readonly needs: readonly Feature[];
  /** The optional members of the fixture without which it is passed over. */
  readonly uses?: readonly ('refuse' | 'loseNextResponse' | 'playsAllSteps')[];
  /** Resolves with a reason if it finds that it does not apply to this backend. */
  readonly run: (context: ScenarioContext) => Promise<string | void>;
}
