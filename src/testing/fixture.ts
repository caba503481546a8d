import type { ConversationMembers } from '../../runtime/conversation/conversation.js';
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
  | 'reasoning'
  | 'finishReasons'
  | 'emptyReplies'
  | 'savedStops'
  | 'refusedRepeats'
  | 'repeatedCallIds'
  | 'repeatedMessageIds';

export interface ConformanceRuntime extends ChatRuntimeStore {
  readonly dispose: () => void;
  /** The server's ID for the thread, where that comes later than the identity's and differs from it. */
  readonly getThreadId?: () => string | undefined;
  readonly append?: ConversationMembers<never>['append'];
  readonly setTyping?: ConversationMembers<never>['setTyping'];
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
  /** Answers each new request with this HTTP status, and lets none reach the backend. */
  refuse?(status: number): unknown;
  /** Lets the backend act on the next command, and answers the client with a 504, as a proxy that has given up would. */
  loseNextResponse?(): unknown;
  /** The model follows the steps `finish` and `message-id`, and gives a call the `id` of its step. */
  readonly playsAllSteps?: boolean;
  /** The run stays open while an approval waits, so the backend is never idle then. */
  readonly runsWhileAsking?: boolean;
  /** Accepts connections and requests again. */
  restore?(): unknown;
}
