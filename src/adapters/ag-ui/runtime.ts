import type { AbstractAgent, Interrupt, Message, ResumeEntry, RunAgentParameters } from '@ag-ui/client';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import { mediaOf } from '../shared/ag-ui-wire/content.js';
import type { Outcome } from '../shared/ag-ui-wire/requests.js';
import { Thread, type Driver, type SavedWithNotes, type ThreadOptions } from '../shared/ag-ui-wire/thread.js';
import type { HttpOptions } from '../shared/http.js';
import { threadIdOf } from '../shared/saved.js';
import { createAgent, isHttpAgent, lendFetch } from './agent.js';
import { dialect } from './projection.js';
import { followRuns } from './runs.js';

export interface SavedAgUiThread extends SavedWithNotes<Message> {
  readonly state: unknown;
  readonly interrupts: readonly Interrupt[];
}

export interface AgUiDecision {
  readonly approved: boolean;
  readonly reason?: string;
}

export interface AgUiOptions extends ThreadOptions<Message>, HttpOptions {
  /** What `save` returned for this thread. */
  readonly saved?: SavedAgUiThread | null;
  /** The `tools`, `context` and `forwardedProps` of each run. */
  readonly parameters?: () => Omit<RunAgentParameters, 'runId' | 'resume'>;
  /** The server defines what a decision looks like. The default is `{ approved, reason? }`. */
  readonly approvalPayload?: (decision: AgUiDecision, interrupt: Interrupt) => unknown;
}

export type AgUiRuntimeOptions = AgUiOptions &
  ({ readonly url: string; readonly threadId?: string } | { readonly agent: AbstractAgent });

export interface AgUiRuntime extends OwnedRuntime {
  /** Its `state` is the application's to validate and render. */
  readonly agent: AbstractAgent;
  readonly save: () => SavedAgUiThread;
}

function agentFor(options: AgUiRuntimeOptions): AbstractAgent {
  const { saved } = options;
  const given = 'agent' in options ? options.agent : undefined;
  const { url, threadId = given?.threadId } = 'url' in options ? options : {};
  const id = threadIdOf({ threadId, saved });
  const agent = given ?? createAgent(url || refuse('invalid', 'Give the runtime a url or an agent.'), id);
  if (saved) {
    agent.messages = [...saved.messages];
    agent.state = saved.state ?? {};
    agent.pendingInterrupts = [...(saved.interrupts ?? [])];
  }
  return agent;
}

function defaultApprovalPayload(decision: AgUiDecision, { responseSchema }: Interrupt): unknown {
  return responseSchema?.type === 'boolean' ? decision.approved : decision;
}

function withText(message: Message, text: string): Message {
  if (message.role !== 'user') return message;
  const files = typeof message.content === 'string' ? [] : message.content.filter(({ type }) => type !== 'text');
  return { ...message, content: files.length ? [{ type: 'text', text }, ...files] : text };
}

/** Connects one AG-UI thread. Create another runtime, with a higher `revision`, for another thread. */
export function createAgUiRuntime(options: AgUiRuntimeOptions): AgUiRuntime {
  const agent = agentFor(options);
  const { threadId } = agent;
  const { parameters, approvalPayload = defaultApprovalPayload } = options;

  function entryOf(interrupt: Interrupt, outcome: Outcome): ResumeEntry {
    const interruptId = interrupt.id;
    if (outcome.type === 'answered') return { interruptId, status: 'resolved', payload: outcome.payload };
    if (outcome.type !== 'decided') return { interruptId, status: 'cancelled' };
    const { approved, reason } = outcome;
    return {
      interruptId,
      status: 'resolved',
      payload: approvalPayload({ approved, ...(reason && { reason }) }, interrupt),
    };
  }

  /** Everything that can throw comes first, so that a refused command changes nothing. */
  function prepare(): RunAgentParameters | undefined {
    if (agent.threadId !== threadId) refuse('stale', 'The agent has moved to another thread. Create a new runtime.');
    if (agent.isRunning) refuse('unavailable', 'The agent is already running. Wait for it to finish.');
    return parameters?.();
  }

  const driver: Driver<Message> = {
    threadId,
    messages: () => agent.messages,
    withText,
    userMessage: (text, files) => ({
      id: createId(),
      role: 'user',
      content: files.length ? [...(text ? [{ type: 'text' as const, text }] : []), ...files.map(mediaOf)] : text,
    }),
    runFrom(index, prompt) {
      const prepared = prepare();
      agent.pendingInterrupts = [];
      agent.messages = agent.messages.slice(0, index);
      agent.addMessage(prompt);
      runs.start({ ...prepared });
    },
    resume(answers) {
      const resume = [...answers].map(([{ interrupt }, outcome]) => entryOf(interrupt, outcome));
      runs.start({ ...prepare(), resume });
    },
    stop: () => runs.stop(),
  };
  const thread = new Thread(dialect, driver, options, options.saved ?? undefined);
  const runs = followRuns(agent, thread);
  const { signal } = thread.owner;
  if (isHttpAgent(agent)) lendFetch(agent, options, signal);
  signal.addEventListener('abort', () => thread.run && runs.stop());
  thread.pause(agent.pendingInterrupts);

  return thread.createStore({
    agent,
    save: () => ({ ...thread.save(), state: agent.state as unknown, interrupts: thread.batch?.open ?? [] }),
  });
}
