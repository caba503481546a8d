import { withFacts, type Facts } from '../../../../runtime/adapter/facts.js';
import type { PageHost, ReaderResponse } from '../../../../runtime/conversation/driver.js';
import type { KeptFacts, ThreadFacts } from '../../../../runtime/conversation/kept.js';
import { isNamedBy, pathOf } from '../../../../runtime/conversation/responses.js';
import type { ChatFailure } from '../../../../runtime/model/commands.js';
import type { InputRequestPart, ToolApproval } from '../../../../runtime/model/parts.js';
import { callsIn, type Call, type NativeMessage } from './dialect.js';
import type { Ask, Decision, Interrupt } from './interrupts.js';
import {
  isPending,
  placeInterrupts,
  requestsIn,
  withoutRequest,
  withRequest,
  type Request,
  type ThreadView,
} from './requests.js';

/** What to tell the server about one interrupt. Without a payload, it is cancelled. */
export interface Answer<Open> {
  readonly interrupt: Open;
  readonly payload?: unknown;
  /** What the payload says, for an interrupt that is one approval. */
  readonly decision?: Decision;
}

const AMBIGUOUS: ChatFailure = {
  code: 'ambiguous-request',
  message: 'The server gave several calls or requests one ID, so none of them can be answered safely.',
};

/** The server reports a call that it did not run as an ordinary result, which must not read as a success. */
export const CANCELLED = { state: 'denied', automatic: true } as const;

const isExpired = ({ expiresAt }: Interrupt) => expiresAt !== undefined && Date.parse(expiresAt) <= Date.now();
export const idsOf = (interrupts: readonly { readonly id: string }[]) => JSON.stringify(interrupts.map(({ id }) => id));

/** What became of a request, or `undefined` if that is not known. */
export type Outcome = Omit<ToolApproval, 'id'> | Pick<InputRequestPart, 'state' | 'values'> | undefined;

function withOutcome(facts: Facts, request: Request, outcome: Outcome): Facts {
  if (!outcome) return withoutRequest(facts, request);
  if ('question' in request)
    return withRequest(facts, { ...request, question: { ...request.question, ...outcome } as InputRequestPart });
  return withRequest(facts, { ...request, approval: { ...request.approval, ...outcome } as ToolApproval });
}

function outcomeOf(response: ReaderResponse, interrupt: Interrupt): Outcome {
  if ('answer' in response)
    return isExpired(interrupt) ? undefined : { state: 'answered', values: response.answer.values };
  if (isExpired(interrupt)) return { ...CANCELLED, reason: 'The request expired.' };
  const { approved, reason, input } = response.decision;
  return { state: approved ? 'approved' : 'denied', ...(reason && { reason }), ...(input && { input }) };
}

function responseTo(ask: Ask, request: Request | undefined, call: Call | undefined): Omit<Answer<never>, 'interrupt'> {
  if (!request) return {};
  if ('question' in request) return { payload: request.question.values && ask.encode(request.question.values) };
  const { state, reason, input, automatic } = request.approval;
  if (automatic) return {};
  const decision = { approved: state === 'approved', ...(reason && { reason }), ...(input && { input }) };
  return { decision, payload: ask.approval?.encode(decision, call?.part.input) };
}

/** The protocol's message IDs are unique in a thread, so they need no path to tell whose request is meant. */
function isFor(response: ReaderResponse, messageId: string, requestId: string): boolean {
  return isNamedBy(response, { messageId, requestId, path: pathOf(response) });
}

/** A server that asks again has not had the earlier response, so its outcome is no longer unknown. */
function withAsked(facts: ThreadFacts<unknown>, request: Request): Facts {
  const { messageId } = request;
  const requestId = 'approval' in request ? request.approval.id : request.question.requestId;
  const unknown = facts.get(messageId)?.unknown?.filter((sent) => !isFor(sent, messageId, requestId));
  return withRequest(unknown ? withFacts<KeptFacts<unknown>>(facts, messageId, { unknown }) : facts, request);
}

/**
 * The interrupts of the thread's last paused run. They stay after they are answered, until the server has finished the
 * run that took the answers, because answers whose outcome is unknown can be sent again.
 */
export function createPause<Native extends NativeMessage, Open extends Interrupt>(
  host: Pick<PageHost<Native, unknown, object>, 'facts' | 'setFacts'>,
  view: () => ThreadView<Native>,
) {
  let interrupts: readonly Open[] = [];

  const asksOf = (interrupt: Open) => view().read(interrupt).asks;

  /** Gives each pending request its outcome. */
  function settle(outcome: (request: Request, interrupt: Open, requestId: string) => Outcome): void {
    const requests = requestsIn(view());
    for (const interrupt of interrupts) {
      for (const { id } of asksOf(interrupt)) {
        const request = requests.get(id);
        if (isPending(request)) host.setFacts(withOutcome(host.facts(), request!, outcome(request!, interrupt, id)));
      }
    }
  }

  function pending(): readonly Open[] {
    const requests = interrupts.length ? requestsIn(view()) : undefined;
    return interrupts.filter((interrupt) => asksOf(interrupt).some(({ id }) => isPending(requests!.get(id))));
  }

  /** Records the reader's responses, and gives the answers for the run that resumes. */
  function answer(responses: readonly ReaderResponse[]): readonly Answer<Open>[] {
    settle(({ messageId }, interrupt, requestId) => {
      const response = responses.find((response) => isFor(response, messageId, requestId));
      return response && outcomeOf(response, interrupt);
    });
    const { messages, projection, read } = view();
    const [requests, calls] = [requestsIn(view()), callsIn(messages, projection)];

    function callOf({ id }: Ask): Call | undefined {
      const request = requests.get(id);
      if (!request || 'question' in request) return undefined;
      const { messageId, toolCallId } = request;
      return calls.findLast((call) => call.messageId === messageId && call.part.toolCallId === toolCallId);
    }

    return interrupts.flatMap((interrupt): Answer<Open> | [] => {
      const { asks, join } = read(interrupt);
      // When answers are sent again, a tool that has its result must not run a second time.
      if (!asks.length || asks.some((ask) => callOf(ask)?.closed)) return [];
      const given = asks.map((ask) => responseTo(ask, requests.get(ask.id), callOf(ask)));
      if (isExpired(interrupt) || given.some(({ payload }) => payload === undefined)) return { interrupt };
      return join ? { interrupt, payload: join(given.map(({ payload }) => payload)) } : { interrupt, ...given[0] };
    });
  }

  /** Begins a new pause. Returns a failure if its interrupts cannot be offered. */
  function ask(asked: readonly Open[]): ChatFailure | undefined {
    if (interrupts.length) settle(() => undefined);
    const requests = asked.length ? placeInterrupts(asked, view()) : [];
    interrupts = requests ? asked : [];
    if (requests?.length) host.setFacts(requests.reduce(withAsked, host.facts()));
    return requests ? undefined : AMBIGUOUS;
  }

  return {
    interrupts: () => interrupts,
    pending,
    ask,
    answer,
    owns: (requestId: string) => interrupts.flatMap(asksOf).some(({ id }) => id === requestId),
    /** Records what the application answered by itself. */
    settle,
    /** Takes the interrupts of a saved thread or of another version, whose requests are in the facts already. */
    adopt: (adopted: readonly Open[] = []) => void (interrupts = adopted),
    /** Takes what the client holds between runs, which the application may have changed. */
    follow(held: readonly Open[]): void {
      if (idsOf(held) !== idsOf(interrupts) && idsOf(held) !== idsOf(pending())) ask(held);
    },
  };
}
