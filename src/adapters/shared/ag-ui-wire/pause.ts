import { withFacts, type Facts } from '../../../../runtime/adapter/facts.js';
import type { PageHost, ReaderResponse } from '../../../../runtime/conversation/driver.js';
import type { KeptFacts, ThreadFacts } from '../../../../runtime/conversation/kept.js';
import { isNamedBy } from '../../../../runtime/conversation/responses.js';
import type { ChatFailure } from '../../../../runtime/model/commands.js';
import type { InputRequestPart, ToolApproval } from '../../../../runtime/model/parts.js';
import { callsIn, type NativeMessage } from './dialect.js';
import {
  isPending,
  placeInterrupts,
  requestsIn,
  withoutRequest,
  withRequest,
  type Interrupt,
  type Request,
  type ThreadView,
} from './requests.js';
import { payloadOf } from './schema.js';

/** What to tell the server about one interrupt. With neither a decision nor a payload, it is cancelled. */
export interface Answer<Open> {
  readonly interrupt: Open;
  readonly decision?: { readonly approved: boolean; readonly reason?: string };
  readonly payload?: unknown;
}

const AMBIGUOUS: ChatFailure = {
  code: 'ambiguous-request',
  message: 'The server gave several calls or requests one ID, so none of them can be answered safely.',
};

/** The server reports a call that it did not run as an ordinary result, which must not read as a success. */
export const CANCELLED = { state: 'denied', automatic: true } as const;

const isExpired = ({ expiresAt }: Interrupt) => expiresAt !== undefined && Date.parse(expiresAt) <= Date.now();
const idsOf = (interrupts: readonly Interrupt[]) => JSON.stringify(interrupts.map(({ id }) => id));

/** What became of a request, or `undefined` if that is not known. */
export type Outcome = Omit<ToolApproval, 'id'> | Pick<InputRequestPart, 'state' | 'values'> | undefined;

function withOutcome(facts: Facts, request: Request, outcome: Outcome): Facts {
  if (!outcome) return withoutRequest(facts, request);
  if ('question' in request)
    return withRequest(facts, { ...request, question: { ...request.question, ...outcome } as InputRequestPart });
  return withRequest(facts, { ...request, approval: { id: request.approval.id, ...outcome } as ToolApproval });
}

function outcomeOf(response: ReaderResponse, interrupt: Interrupt): Outcome {
  if ('answer' in response)
    return isExpired(interrupt) ? undefined : { state: 'answered', values: response.answer.values };
  if (isExpired(interrupt)) return { ...CANCELLED, reason: 'The request expired.' };
  const { approved, reason } = response.decision;
  return { state: approved ? 'approved' : 'denied', ...(reason && { reason }) };
}

function answerOf<Open extends Interrupt>(interrupt: Open, request: Request | undefined): Answer<Open> {
  if (!request || isExpired(interrupt)) return { interrupt };
  if ('question' in request) {
    const { values } = request.question;
    return values ? { interrupt, payload: payloadOf(interrupt.responseSchema ?? {}, values) } : { interrupt };
  }
  const { state, reason, automatic } = request.approval;
  return automatic
    ? { interrupt }
    : { interrupt, decision: { approved: state === 'approved', ...(reason && { reason }) } };
}

/** A server that asks again has not had the earlier response, so its outcome is no longer unknown. */
function withAsked(facts: ThreadFacts<unknown>, request: Request): Facts {
  const { messageId } = request;
  const requestId = 'approval' in request ? request.approval.id : request.question.requestId;
  const unknown = facts.get(messageId)?.unknown?.filter((sent) => !isNamedBy(sent, { messageId, requestId }));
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

  /** Gives each pending request its outcome. */
  function settle(outcome: (request: Request, interrupt: Open) => Outcome): void {
    const requests = requestsIn(view());
    for (const interrupt of interrupts) {
      const request = requests.get(interrupt.id);
      if (isPending(request)) host.setFacts(withOutcome(host.facts(), request!, outcome(request!, interrupt)));
    }
  }

  function pending(): readonly Open[] {
    const requests = interrupts.length ? requestsIn(view()) : undefined;
    return interrupts.filter(({ id }) => isPending(requests!.get(id)));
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
    /** Records what the application answered by itself. */
    settle,
    /** Takes the interrupts of a saved thread or of another version, whose requests are in the facts already. */
    adopt: (adopted: readonly Open[] = []) => void (interrupts = adopted),
    /** Takes what the client holds between runs, which the application may have changed. */
    follow(held: readonly Open[]): void {
      if (idsOf(held) !== idsOf(interrupts) && idsOf(held) !== idsOf(pending())) ask(held);
    },
    /** Records the reader's responses, and gives the answers for the run that resumes. */
    answer(responses: readonly ReaderResponse[]): readonly Answer<Open>[] {
      settle(({ messageId }, interrupt) => {
        const response = responses.find((response) => isNamedBy(response, { messageId, requestId: interrupt.id }));
        return response && outcomeOf(response, interrupt);
      });
      const { messages, projection } = view();
      const requests = requestsIn(view());
      const finished = callsIn(messages, projection).filter(({ closed }) => closed);
      // When answers are sent again, a tool that has its result must not run a second time.
      const isFinished = (request?: Request) =>
        !!request &&
        'approval' in request &&
        finished.some(
          ({ messageId, part }) => messageId === request.messageId && part.toolCallId === request.toolCallId,
        );
      return interrupts
        .filter(({ id }) => !isFinished(requests.get(id)))
        .map((open) => answerOf(open, requests.get(open.id)));
    },
  };
}
