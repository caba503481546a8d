import { HttpAgent, type AbstractAgent, type AgentSubscriber, type Message, type ResumeEntry } from '@ag-ui/client';
import { DISCONNECTED, failureOf } from '../../../runtime/adapter/failure.js';
import type { PageDriver, PageHost, Run, RunOutcome } from '../../../runtime/conversation/driver.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import { recordAt } from '../shared/ag-ui-wire/content.js';
import { finishReasonOf, outcomeOfFinish, usageIn } from '../shared/ag-ui-wire/events.js';
import { CANCELLED, type Answer, type Outcome } from '../shared/ag-ui-wire/pause.js';
import type { Request } from '../shared/ag-ui-wire/requests.js';
import { createWireThread } from '../shared/ag-ui-wire/thread.js';
import { intercept, isHttpAgent, lendFetch, UNRECOGNIZED } from './agent.js';
import type { AgUiInterrupt } from './emitters/emitter.js';
import { announcedBy, answerable, commandFor, isForTheReader, usageInCustomEvent } from './emitters/index.js';
import { dialect, toNative, upToCall, withToolResult } from './messages.js';
import { projectionWith } from './projection.js';
import type { StartedSubagent } from './subagents.js';
import type { AgUiRuntimeOptions, AgUiState } from './types.js';

/** A run of the agent, which itself keeps no status. */
interface AgentRun {
  readonly id: string;
  readonly run: Run;
  /** How the server or the client said that it ended. A run that ends without a word was cut off. */
  outcome?: RunOutcome;
  /** The server finished it, so the agent has the interrupts that wait now. */
  finished?: boolean;
  /** The interrupts of its `on_interrupt` events. They count if its outcome has none. */
  readonly announced: AgUiInterrupt[];
  /** Resolves the promises of those who stopped it. */
  readonly onEnd: (() => void)[];
}

const newRun = (id: string, run: Run): AgentRun => ({ id, run, announced: [], onEnd: [] });

function entryOf({ interrupt: { id: interruptId }, payload }: Answer<AgUiInterrupt>): ResumeEntry {
  return payload === undefined ? { interruptId, status: 'cancelled' } : { interruptId, status: 'resolved', payload };
}

/** What an answer that the application sent by itself means. */
function outcomeOf(request: Request, entry: ResumeEntry | undefined): Outcome {
  if ('question' in request) return entry?.status === 'resolved' ? { state: 'answered' } : undefined;
  if (entry?.status === 'cancelled') return CANCELLED;
  const payload: unknown = entry?.payload;
  const approved = recordAt(payload).approved ?? recordAt(payload).accepted ?? payload;
  return typeof approved === 'boolean' ? { state: approved ? 'approved' : 'denied' } : undefined;
}

export function createAgUiDriver(
  host: PageHost<Message, AgUiRuntimeOptions, AgUiState>,
): PageDriver<Message, AgUiState, { readonly agent: AbstractAgent }> {
  const { threadId, restored, signal } = host;
  const { url, agent: given, messages: initial = [] } = host.options();
  const agent = given ?? new HttpAgent({ url, threadId });
  const thread = createWireThread<Message, AgUiInterrupt>(host, dialect, {
    get: () => agent.messages,
    set: (messages) => agent.setMessages([...messages]),
  });
  const { pause } = thread;
  let current: AgentRun | undefined;
  let sawSnapshot = false;
  let subagents: readonly StartedSubagent[] = [];
  /** The agent tells its first subscriber of new messages at once, before their interrupts are in place. */
  let writing = false;

  /** The agent refuses any run that does not name its interrupts in `resume`, so it is not given the announced ones. */
  function shareInterrupts(): void {
    agent.pendingInterrupts = pause.pending().filter(({ announced }) => !announced);
  }

  function followInterrupts(): void {
    pause.follow([...agent.pendingInterrupts, ...pause.pending().filter(({ announced }) => announced)]);
  }

  function write(messages: readonly Message[], { state, interrupts, ...rest }: Partial<AgUiState>): void {
    subagents = rest.subagents ?? [];
    writing = true;
    thread.write(messages, interrupts);
    writing = false;
    if (state !== undefined && state !== agent.state) agent.setState(state);
    shareInterrupts();
  }

  if (restored) write(restored.messages, restored);
  else if (initial.length) agent.setMessages([...initial]);

  const wasAborted = ({ run }: AgentRun) =>
    run.signal.aborted || (isHttpAgent(agent) && agent.abortController.signal.aborted);

  function end(runId: string): void {
    if (current?.id !== runId) return;
    const {
      run,
      finished,
      announced,
      onEnd,
      outcome = wasAborted(current) ? { ending: 'stopped' } : { error: DISCONNECTED },
    } = current;
    current = undefined;
    thread.endRun();
    const asked = agent.pendingInterrupts.length ? agent.pendingInterrupts : announced;
    const error = finished ? pause.ask(answerable(asked)) : undefined;
    // The agent forgets its interrupts only when a run finishes, and would refuse every message from here on.
    shareInterrupts();
    run.end(error ? { error } : outcome);
    for (const resolve of onEnd) resolve();
  }

  function fail(runId: string, error: unknown): void {
    if (current?.id !== runId || wasAborted(current)) return;
    // A body that breaks off is a TypeError in every engine. A request that fails has been given its own error.
    current.outcome ??= { error: error instanceof TypeError && isHttpAgent(agent) ? DISCONNECTED : error };
  }

  // A hook's result would be taken as a change to the agent, so each returns nothing.
  const subscriber: AgentSubscriber = {
    onRunInitialized({ input: { runId, resume } }) {
      if (current?.id === runId) return;
      pause.settle((request, { id }) =>
        outcomeOf(
          request,
          resume?.find(({ interruptId }) => interruptId === id),
        ),
      );
      if (current) end(current.id);
      current = newRun(runId, host.beginRun({ continuesReply: !!resume }));
    },
    onEvent({ event, input }) {
      const type: string = event.type;
      if (type !== 'RUN_ERROR' && current?.id === input.runId) current.run.accept(input.runId);
      sawSnapshot ||= type === 'MESSAGES_SNAPSHOT';
    },
    onMessagesChanged({ input }) {
      if (writing) return;
      if (sawSnapshot || !input) thread.followCalls();
      sawSnapshot = false;
      if (!current && !input) {
        thread.forgetRemoved();
        followInterrupts();
        if (!agent.messages.length) host.clearFailure();
      }
      host.changed();
    },
    onStateChanged: () => host.changed(),
    onCustomEvent({ event }) {
      const { name, value: data } = event as { name: string; value: unknown };
      const [interrupt, usage] = [announcedBy(event), usageInCustomEvent(name, data)];
      if (interrupt) current?.announced.push(interrupt);
      else if (usage) thread.count(usage);
      else if (name === UNRECOGNIZED) thread.keep({ type: 'unknown', raw: data });
      else if (isForTheReader(name)) thread.keep({ type: 'data', name, data });
    },
    onSubagentStartedEvent({ event: { subagentRunId, name, parentToolCallId, parentSubagentRunId } }) {
      // A sub-agent that is resumed is announced again.
      const isKnown = (known: StartedSubagent) =>
        known.subagentRunId === subagentRunId &&
        known.parentToolCallId === (parentToolCallId ?? known.parentToolCallId);
      if (!subagents.some(isKnown))
        subagents = [...subagents, { subagentRunId, name, parentToolCallId, parentSubagentRunId }];
    },
    onSubagentErrorEvent({ event: { subagentRunId, message, code } }) {
      // The run goes on, and the call that started the sub-agent may never get a result that tells of this.
      const name = subagents.findLast((known) => known.subagentRunId === subagentRunId)?.name;
      thread.keep({ type: 'error', message: name ? `${name}: ${message}` : message, ...(code && { code }) });
    },
    onRunFinishedEvent({ event, outcome }) {
      if (!current) return;
      thread.count(usageIn(event));
      current.finished = outcome !== 'cancelled';
      current.outcome = current.finished ? outcomeOfFinish(finishReasonOf(event)) : { ending: 'stopped' };
    },
    onRunErrorEvent({ event }) {
      thread.count(usageIn(event));
      if (current && event.code !== 'abort') current.outcome = { error: failureOf(event) };
    },
    onRunFailed: ({ error, input }) => fail(input.runId, error),
    onRunFinalized: ({ input }) => end(input.runId),
  };

  function noteRepliedLater(): void {
    if (current) current.outcome = { repliesLater: true };
  }

  function abort(): void {
    agent.abortRun();
    // Only an HTTP agent is sure to act on `abortRun`, and it would still apply the events that it has read.
    void agent.detachActiveRun();
  }

  function assertReady(): void {
    if (agent.threadId !== threadId) refuse('stale', 'The agent has moved to another thread. Create a new runtime.');
    if (agent.isRunning) refuse('unavailable', 'The agent is already running. Wait for it to finish.');
  }

  /** Not an async function, because what it throws at once has provably not been sent. */
  function request(run: Run, answers: readonly Answer<AgUiInterrupt>[] = [], again = false): Promise<void> {
    const parameters = host.options().parameters?.();
    const tools = [...(parameters?.tools ?? []), ...host.tools()];
    const command = answers.length ? commandFor(answers, again) : undefined;
    const resume = answers.length && !command ? answers.map(entryOf) : undefined;
    const { id: runId } = (current = newRun(createId(), run));
    agent.pendingInterrupts = [];

    async function send(): Promise<void> {
      const body = host.hasBody() ? await run.body() : undefined;
      if (run.signal.aborted) return;
      const more = (body ?? command) && { ...body, ...(command && { command }) };
      const forwarded = more && { forwardedProps: { ...(parameters?.forwardedProps as object), ...more } };
      await agent.runAgent({ ...parameters, ...forwarded, tools, runId, ...(resume && { resume }) });
    }
    // A run that the agent turns down before it starts fires no hook.
    return send()
      .catch((error: unknown) => {
        if (current?.id === runId && !run.signal.aborted) current.outcome ??= { error };
      })
      .then(() => end(runId));
  }

  function withOwnPayload(answer: Answer<AgUiInterrupt>): Answer<AgUiInterrupt> {
    const { approvalPayload } = host.options();
    const { decision, interrupt } = answer;
    return decision && approvalPayload ? { interrupt, payload: approvalPayload(decision, interrupt) ?? null } : answer;
  }

  return {
    ...thread.driver,
    projection: projectionWith(() => subagents),
    extras: { agent },
    // LangGraph's integration resumes a graph with `forwardedProps.command`.
    takesField: (name) => name !== 'command',
    toNative,
    upToCall,
    withToolResult,
    write,
    read: () => ({ messages: thread.messages() }),
    readState: () => ({
      state: agent.state as unknown,
      interrupts: pause.interrupts(),
      ...(subagents.length > 0 && { subagents }),
    }),
    open() {
      signal.addEventListener('abort', agent.subscribe(subscriber).unsubscribe);
      if (isHttpAgent(agent)) lendFetch(agent, host.options, signal, noteRepliedLater);
      // A stop that came while the agent was preparing the run found nothing to end.
      const onRequest = () => current?.run.signal.aborted && queueMicrotask(abort);
      intercept(agent, { messages: thread.messages, onRequest, keepsUnrecognized: !given, signal });
      followInterrupts();
    },
    start(turn, run) {
      assertReady();
      const history = thread.beginTurn(turn);
      // Adding the prompt by itself tells the agent's other subscribers of a new message.
      agent.messages = history.slice(0, turn.prompt && -1);
      if (turn.prompt) agent.addMessage(history.at(-1)!);
      return request(run);
    },
    resume(responses, run) {
      assertReady();
      const again = !pause.pending().length;
      return request(run, thread.beginResume(responses).map(withOwnPayload), again);
    },
    stop() {
      const stopped = current;
      if (!stopped || !agent.isRunning) return stopped && end(stopped.id);
      return new Promise<void>((resolve) => {
        stopped.onEnd.push(resolve);
        abort();
      });
    },
  };
}
