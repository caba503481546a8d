import type { AbstractAgent, AgentSubscriber, Message, ResumeEntry, RunAgentParameters } from '@ag-ui/client';
import { DISCONNECTED, failureOf } from '../../../runtime/adapter/failure.js';
import { isRecord } from '../../../runtime/equal.js';
import { createId } from '../../../runtime/id.js';
import type { Outcome, Request } from '../shared/ag-ui-wire/requests.js';
import type { RunEnding, Thread } from '../shared/ag-ui-wire/thread.js';
import { isHttpAgent, UNRECOGNIZED } from './agent.js';

export interface Runs {
  readonly start: (parameters: RunAgentParameters) => void;
  readonly stop: () => void;
}

/** What an answer that the application sent by itself means. */
function outcomeOf({ toolCallId }: Request, entry: ResumeEntry): Outcome {
  if (entry.status === 'cancelled') return { type: 'cancelled' };
  const payload: unknown = entry.payload;
  if (!toolCallId) return { type: 'answered', payload };
  const approved = isRecord(payload) ? payload.approved : payload;
  return typeof approved === 'boolean' ? { type: 'decided', approved } : { type: 'withdrawn' };
}

/** Reports every run of the agent to the thread, whoever starts it. The agent itself keeps no status. */
export function followRuns(agent: AbstractAgent, thread: Thread<Message>): Runs {
  const { signal, changed } = thread.owner;
  /** How the server or the client said that the run ended. A run that ends without a word was cut off. */
  let ending: RunEnding | undefined;
  let stopping = false;
  let replaced = false;

  function begin(runId: string): void {
    ending = undefined;
    stopping = false;
    thread.begin(runId);
  }

  const wasStopped = () => stopping || (isHttpAgent(agent) && agent.abortController.signal.aborted);

  function end(runId: string): void {
    if (thread.run?.id !== runId || signal.aborted) return;
    const paused = agent.pendingInterrupts;
    const answered = ending === 'complete' || !thread.batch;
    const reopened = thread.end(ending ?? (wasStopped() ? 'stopped' : DISCONNECTED));
    // The agent forgets its interrupts only when a run finishes, and would refuse every message from here on.
    if (!reopened && !answered) agent.pendingInterrupts = [];
    else thread.pause(paused);
  }

  function failed(error: unknown): void {
    // A body that breaks off is a TypeError in every engine. A request that fails has been given its own error.
    if (!wasStopped()) ending ??= error instanceof TypeError && isHttpAgent(agent) ? DISCONNECTED : failureOf(error);
  }

  // A hook's result would be taken as a change to the agent, so each returns nothing.
  const subscriber: AgentSubscriber = {
    onRunInitialized({ input }) {
      if (thread.run?.id === input.runId) return;
      for (const entry of input.resume ?? []) {
        const request = thread.batch?.find(entry.interruptId);
        if (request) thread.batch?.answers.set(request, outcomeOf(request, entry));
      }
      begin(input.runId);
    },
    onEvent({ event }) {
      const type: string = event.type;
      if (type !== 'RUN_ERROR') thread.started();
      replaced ||= type === 'MESSAGES_SNAPSHOT';
    },
    onMessagesChanged({ input }) {
      if (replaced || !input) thread.notes.reconcile();
      replaced = false;
      if (!thread.run) thread.pause(agent.pendingInterrupts);
      changed();
    },
    onStateChanged: () => changed(),
    onCustomEvent({ event }) {
      const data: unknown = event.value;
      thread.keep(
        event.name === UNRECOGNIZED ? { type: 'unknown', raw: data } : { type: 'data', name: event.name, data },
      );
    },
    onRunFinishedEvent({ outcome }) {
      ending = outcome === 'cancelled' ? 'stopped' : 'complete';
    },
    onRunErrorEvent({ event }) {
      if (event.code !== 'abort') ending = failureOf(event);
    },
    onRunFailed: ({ error }) => failed(error),
    onRunFinalized: ({ input }) => end(input.runId),
  };
  signal.addEventListener('abort', agent.subscribe(subscriber).unsubscribe);

  return {
    start(parameters) {
      const runId = createId();
      const running = agent.runAgent({ ...parameters, runId });
      begin(runId);
      // A run that the agent turns down before it starts fires no hook.
      void running.catch((error: unknown) => thread.run?.id === runId && failed(error)).then(() => end(runId));
    },
    stop() {
      stopping = true;
      agent.abortRun();
      // Only an HTTP agent is sure to act on `abortRun`.
      if (!isHttpAgent(agent)) void agent.detachActiveRun();
    },
  };
}
