import type { AbstractAgent, Interrupt, Message, RunAgentParameters } from '@ag-ui/client';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { ConversationMembers } from '../../../runtime/conversation/conversation.js';
import type { PageOptions } from '../../../runtime/conversation/options.js';
import type { SavedThread } from '../../../runtime/conversation/saved.js';
import type { HttpOptions } from '../shared/http.js';
import type { StartedSubagent } from './subagents.js';

export interface AgUiState {
  /** The agent's shared state. */
  readonly state: unknown;
  /** The interrupts of the last paused run. */
  readonly interrupts: readonly Interrupt[];
  /** Which call started each sub-agent. */
  readonly subagents?: readonly StartedSubagent[];
}

export interface SavedAgUiThread extends SavedThread<Message>, AgUiState {}

export interface AgUiDecision {
  readonly approved: boolean;
  readonly reason?: string;
  /** The arguments that the reader changed. */
  readonly input?: Readonly<Record<string, unknown>>;
}

/** The fields of `body` are added to each run's `forwardedProps`. */
export interface AgUiOptions extends PageOptions<Message, SavedAgUiThread>, HttpOptions {
  /** The thread so far, from your own records. `saved` wins over it. */
  readonly messages?: readonly Message[];
  /** The `tools`, `context` and `forwardedProps` of each run. */
  readonly parameters?: () => Omit<RunAgentParameters, 'runId' | 'resume'>;
  /** The server defines what a decision looks like. The default follows the interrupt's schema, and without one is `{ approved, reason? }`. */
  readonly approvalPayload?: (decision: AgUiDecision, interrupt: Interrupt) => unknown;
}

export type AgUiRuntimeOptions = AgUiOptions &
  ({ readonly url: string; readonly agent?: undefined } | { readonly agent: AbstractAgent; readonly url?: undefined });

export interface AgUiRuntime extends OwnedRuntime, ConversationMembers<AgUiRuntimeOptions> {
  /** Its `state` is the application's to validate and render. */
  readonly agent: AbstractAgent;
  readonly save: () => SavedAgUiThread;
}
