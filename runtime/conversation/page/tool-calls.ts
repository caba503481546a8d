// When the browser runs a tool. A call runs once, after the run that made it has completed, and never because history was drawn.

import { withApproval, withFacts } from '../../adapter/facts.js';
import { missingResultOf } from '../../adapter/tools.js';
import type { ChatFailure } from '../../model/commands.js';
import type { ReplyEnding } from '../../model/message.js';
import type { ToolPart } from '../../model/parts.js';
import { withSubagentMessages } from '../../transcript.js';
import type { ReaderResponse, Run } from '../driver.js';
import { isApproved, lastTurnOf, withoutEnding, withoutUnknown } from '../endings.js';
import type { KeptFacts, Thread } from '../kept.js';
import type { PageOptions } from '../options.js';
import { isApproval, isRequestOf } from '../responses.js';
import { findTool, isBrowserRequest, needsApproval, newApproval, questionFor, runTool } from '../tools.js';
import type { ToolResult } from '../tools.js';
import type { ThreadHost } from './thread-host.js';

const DEFAULT_MAX_STEPS = 20;
const TOO_MANY_STEPS: ChatFailure = {
  code: 'too-many-steps',
  message: 'The model went on calling browser tools past maxToolSteps.',
};

interface PlacedCall {
  readonly messageId: string;
  readonly call: ToolPart;
}

const keyOf = ({ messageId, call }: PlacedCall) => JSON.stringify([messageId, call.toolCallId]);

export function createToolCalls<Native>(host: ThreadHost<Native, PageOptions<Native, unknown>>, threadId: string) {
  const { driver, responses } = host;
  /** How often the model has been given results since the reader last acted. */
  let steps = 0;
  let isExecuting = false;
  /** The calls that were already open when the current run began, and so did not arrive in it. */
  let earlierCalls = new Set<string>();
  /** The current run was begun by another page, or before a reload, and that page may run its calls too. */
  let isRejoined = false;

  const toolOf = ({ toolName }: ToolPart) => findTool(host.options().tools, toolName);

  function withKnown(
    thread: Thread<Native>,
    messageId: string,
    change: (known: KeptFacts<Native>) => KeptFacts<Native>,
  ): Thread<Native> {
    return { ...thread, facts: withFacts(thread.facts, messageId, change(thread.facts.get(messageId) ?? {})) };
  }

  function withHandled(thread: Thread<Native>, messageId: string, toolCallId: string): Thread<Native> {
    return withKnown(thread, messageId, ({ handledCalls = [] }) => ({ handledCalls: [...handledCalls, toolCallId] }));
  }

  function withResult(thread: Thread<Native>, result: ToolResult): Thread<Native> {
    return { ...thread, messages: driver.withToolResult!(thread.messages, result) };
  }

  /** Records the reader's response to a browser tool's request. A denial and an answer are the call's result. */
  function withResponse(thread: Thread<Native>, response: ReaderResponse): Thread<Native> {
    const { messageId } = response;
    if ('answer' in response) {
      const { values } = response.answer;
      const answered = { ...response.request, state: 'answered', values } as const;
      const toolCallId = answered.id!;
      const known = withKnown(thread, messageId, ({ questions = [] }) => ({
        questions: questions.map((question) => (question.id === toolCallId ? answered : question)),
      }));
      const result = { messageId, toolCallId, state: 'output', output: values } as const;
      return withResult(withHandled(known, messageId, toolCallId), result);
    }
    const { approved, reason, approvalId: id, toolCallId } = response.decision;
    const approval = { id, state: approved ? 'approved' : 'denied', reason } as const;
    const known = { ...thread, facts: withApproval(thread.facts, messageId, toolCallId, approval) };
    const error = missingResultOf('denied', reason);
    return approved ? known : withResult(known, { messageId, toolCallId, state: 'error', error });
  }

  /** The last turn's whole calls that wait for a result from the browser. */
  function openCalls(): PlacedCall[] {
    if (!host.options().tools || !driver.withToolResult) return [];
    const isOpen = (call: ToolPart) => call.state === 'input' || call.state === 'running';
    const isBrowsers = (call: ToolPart) => !!toolOf(call) || (!!driver.callsOnlyBrowserTools && !call.approval);
    const { replies } = lastTurnOf(host.messages());
    const callers = driver.projection.subagentsShareThread ? withSubagentMessages(replies) : replies;
    return callers.flatMap(({ id: messageId, parts }) =>
      parts.flatMap((call) => (call.type === 'tool' && isOpen(call) && isBrowsers(call) ? { messageId, call } : [])),
    );
  }

  function mayHaveRun({ messageId, call }: PlacedCall, { facts }: Thread<Native>): boolean {
    const { handledCalls = [], unknown = [] } = facts.get(messageId) ?? {};
    const isHandled = handledCalls.includes(call.toolCallId);
    // A call that the backend asked about has been approved afresh if it is no longer among the unknown.
    return isApproved(call) ? unknown.some((response) => isRequestOf(response, call)) : isHandled;
  }

  /** Puts the call to the reader, if it needs an answer or an approval. */
  function withRequest(thread: Thread<Native>, { messageId, call }: PlacedCall): Thread<Native> | undefined {
    const tool = toolOf(call);
    const question = tool && questionFor(tool, call);
    if (question)
      return withKnown(thread, messageId, ({ questions = [] }) => ({ questions: [...questions, question] }));
    const asks = tool?.execute && (isRejoined || (!isApproved(call) && needsApproval(tool, call)));
    if (!asks) return undefined;
    return { ...thread, facts: withApproval(thread.facts, messageId, call.toolCallId, newApproval()) };
  }

  /** Runs the calls side by side as a run of its own, so that the thread is busy and Stop works. */
  function execute(thread: Thread<Native>, calls: readonly PlacedCall[]): void {
    async function runCall({ messageId, call }: PlacedCall, { signal }: Run): Promise<void> {
      const { toolCallId } = call;
      const outcome = await runTool(toolOf(call), call, { threadId, toolCallId, signal });
      if (signal.aborted) return;
      host.restore(withResult(host.capture(), { ...outcome, messageId, toolCallId }));
      host.changed();
    }

    host.restore(calls.reduce((all, { messageId, call }) => withHandled(all, messageId, call.toolCallId), thread));
    isExecuting = true;
    const runAll = host.whenStored(async (run) => {
      run.accept();
      await Promise.all(calls.map((placed) => runCall(placed, run)));
      const isPastLimit = steps >= (host.options().maxToolSteps ?? DEFAULT_MAX_STEPS) && !host.hasOpenRequest();
      run.end({ error: isPastLimit ? TOO_MANY_STEPS : undefined });
    });
    host.startRun(runAll, {});
  }

  /** Asks about, or runs, the calls that the completed run left open. Tells whether a run has begun. */
  function takeCalls(): boolean {
    const open = openCalls();
    if (!open.length) return false;
    let thread = host.capture();
    const ready: PlacedCall[] = [];
    for (const placed of open) {
      if (mayHaveRun(placed, thread) || (earlierCalls.has(keyOf(placed)) && !isRejoined)) continue;
      const asking = withRequest(thread, placed);
      if (asking) thread = asking;
      else ready.push(placed);
    }
    if (ready.length) execute(thread, ready);
    else host.adopt(thread);
    return ready.length > 0;
  }

  /** Gives the model the results, unless the reader still has something to decide. Tells whether a run has begun. */
  function continueReply(): boolean {
    if (host.hasOpenRequest()) return false;
    steps++;
    host.startRun((run) => driver.resume!([], run), {});
    return true;
  }

  return {
    withResponse,
    isExecuting: () => isExecuting,
    /** Whether the current run goes on from results, with no pause for the reader. */
    isContinuing: () => steps > 0,
    runBegan({ rejoined = false } = {}): void {
      isRejoined = rejoined;
      earlierCalls = new Set(openCalls().flatMap((placed) => (isApproved(placed.call) ? [] : keyOf(placed))));
    },
    /** Called once the thread is idle. A run that was undone has no ending. */
    runEnded(ending: ReplyEnding | undefined): void {
      const goOn = isExecuting ? continueReply : takeCalls;
      isExecuting = false;
      if (ending !== 'complete' || !goOn()) steps = 0;
    },
    /** Acts on the responses to browser tools, if there are any. The backend's own are held until those have their results. */
    take(sent: readonly ReaderResponse[]): boolean {
      const own = sent.filter(({ request }) => isBrowserRequest(request));
      if (!own.length) return false;
      responses.mark(sent, 'held');
      responses.drop(own);
      const thread = host.capture();
      const facts = withoutEnding(withoutUnknown(thread.facts, own), host.messages());
      const approved = own
        .filter(isApproval)
        .map(({ messageId, request }) => ({ messageId, call: request as ToolPart }));
      execute(own.reduce(withResponse, { ...thread, facts, failure: undefined }), approved);
      return true;
    },
  };
}

export type ToolCalls<Native> = ReturnType<typeof createToolCalls<Native>>;
