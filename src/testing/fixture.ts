import type { ChatRuntimeStore } from '../../runtime/model/snapshot.js';

/** What a backend may lack. `connection` is for a runtime that has no server to lose. */
export type Feature =
  | 'toolApproval'
  | 'parallelApprovals'
  | 'clarification'
  | 'stop'
  | 'retry'
  | 'reload'
  | 'connection'
  | 'reconnect'
  | 'unknownEvents'
  | 'reasoning';

export interface ConformanceRuntime extends ChatRuntimeStore {
  readonly dispose: () => void;
  /** The server's ID for the thread, where that comes later than the identity's and differs from it. */
  readonly getThreadId?: () => string | undefined;
}

export interface OpenOptions {
  /** The thread to load again. Without it, start a new one. */
  readonly threadId?: string;
  /** What `save` returned for that thread, after a trip through JSON. */
  readonly saved?: unknown;
  readonly revision: number;
  /** Pass it on to the adapter. */
  readonly classifyReasoning?: () => 'summary';
}

/** Connects the suite to one adapter and to a backend whose model follows `scriptFor`. */
export interface ConformanceFixture<Runtime extends ConformanceRuntime = ConformanceRuntime> {
  /** The features that the backend lacks, each with the reason. Only their scenarios are passed over. */
  readonly lacks?: Readonly<Partial<Record<Feature, string>>>;
  /** How long a scenario waits for each condition, in milliseconds. The default is 30,000. */
  readonly timeout?: number;
  open(options: OpenOptions): Runtime | Promise<Runtime>;
  /** For a backend that stores nothing: what the host would keep across a reload. */
  save?(runtime: Runtime): unknown;
  /** Lets the model go on past the hold with this key, whether or not it has got there yet. */
  release(key: string): unknown;
  /** How many times the tool has run with this key. */
  executions(key: string): number | Promise<number>;
  /** Breaks every open connection and refuses new ones. Needed unless the fixture lacks `connection`. */
  cut?(): unknown;
  /** Accepts connections again. */
  restore?(): unknown;
}
