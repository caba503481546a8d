import { hasResult, withEdits } from '../adapter/tools.js';
import { deepEqual } from '../equal.js';
import { settledError } from '../error.js';
import { waitingRequestsIn } from '../last-turn.js';
import type { CallPath, RequestReference, ToolApprovalDecision } from '../model/commands.js';
import type { ChatMessage } from '../model/message.js';
import type { ChatPart, ResponseStage, ToolApproval } from '../model/parts.js';
import { awaitsReader, findMessage, partsOf, transcriptAt, type FoundPart } from '../transcript.js';
import type { ReaderResponse } from './driver.js';
import type { UnconfirmedResponse } from './kept.js';

/** For a response to a sub-agent: the calls that lead to its transcript. */
export function pathOf(response: ReaderResponse): CallPath {
  return ('decision' in response ? response.decision : response.answer).path ?? [];
}

export function isSamePath(a: CallPath = [], b: CallPath = []): boolean {
  const isSameStep = ({ messageId, toolCallId }: CallPath[number], index: number) =>
    messageId === b[index]!.messageId && toolCallId === b[index]!.toolCallId;
  return a.length === b.length && a.every(isSameStep);
}

/** The parts of the message that held the request. */
function partsAround(response: ReaderResponse, messages: readonly ChatMessage[]): readonly ChatPart[] {
  return partsOf(findMessage(transcriptAt(messages, pathOf(response)), response.messageId));
}

/** All the arguments that the reader approved, if they changed any. This is what a driver sends. */
export function editedInputOf(response: ReaderResponse): unknown {
  const edits = 'decision' in response && response.decision.input;
  return edits ? withEdits(response.request.input, edits) : undefined;
}

/** An approval as a decision leaves it, for a driver to record. */
export function decidedApproval(
  approval: ToolApproval,
  { approved, reason, input }: ToolApprovalDecision,
): ToolApproval {
  return { ...approval, state: approved ? 'approved' : 'denied', ...(reason && { reason }), ...(input && { input }) };
}

/** Whether `part` is the request that the reader responded to, with all that they saw of it unchanged. */
export function isRequestOf(response: ReaderResponse, part: ChatPart): boolean {
  const { request } = response;
  if (request.type === 'tool') {
    return (
      part.type === 'tool' &&
      part.toolCallId === request.toolCallId &&
      // Some backends forget an approval once it has been decided.
      (!part.approval || part.approval.id === request.approval?.id) &&
      part.toolName === request.toolName &&
      (deepEqual(part.input, request.input) ||
        // A call that has been decided holds the arguments that the reader gave it.
        (!awaitsReader(part) && deepEqual(part.input, editedInputOf(response) ?? request.input)))
    );
  }
  return (
    part.type === 'input-request' &&
    part.requestId === request.requestId &&
    part.revision === request.revision &&
    part.prompt === request.prompt &&
    deepEqual(part.fields, request.fields)
  );
}

/** Whether the reader gave this response to this part, in this place. */
export function isResponseTo(response: ReaderResponse, { part, messageId, path }: FoundPart): boolean {
  return response.messageId === messageId && isSamePath(pathOf(response), path) && isRequestOf(response, part);
}

/** Whether the backend's own messages still ask for exactly this response. */
export function isAwaited(response: ReaderResponse, messages: readonly ChatMessage[]): boolean {
  return partsAround(response, messages).some((part) => awaitsReader(part) && isRequestOf(response, part));
}

/** Whether the request is in these messages, and has no result that would tell what became of the response. */
export function isUnresolved(response: ReaderResponse, messages: readonly ChatMessage[]): boolean {
  const part = partsAround(response, messages).find((part) => isRequestOf(response, part));
  return !!part && !(part.type === 'tool' && hasResult(part));
}

export function isNamedBy(response: ReaderResponse, reference: RequestReference): boolean {
  const { messageId, request } = response;
  if (messageId !== reference.messageId || !isSamePath(pathOf(response), reference.path)) return false;
  if (request.type !== 'tool') return request.requestId === reference.requestId;
  return (
    request.approval?.id === reference.requestId && request.toolCallId === (reference.toolCallId ?? request.toolCallId)
  );
}

export function isApproval(response: ReaderResponse): boolean {
  return 'decision' in response && response.decision.approved;
}

export interface ResponseRoute {
  /** The backend's messages, without the responses that it has not confirmed. */
  readonly messages: () => readonly ChatMessage[];
  /** Whether this request must have its response before the backend can take any. */
  readonly holdsBack: (part: ChatPart) => boolean;
  /** Whether the backend can take responses now. */
  readonly isReady: () => boolean;
  /** Sends responses that are marked as sent, and moves them on from there. It rejects if they are pending again. */
  readonly deliver: (responses: readonly ReaderResponse[]) => Promise<void>;
  /** Reports the failure of a delivery that no command was waiting for. */
  readonly onFailure: (error: unknown) => void;
  readonly changed: () => void;
}

/** The reader's responses, from the click until the backend confirms them. Only `respond` and `sendIfReady` tell the views. */
export interface Responses {
  readonly all: () => readonly UnconfirmedResponse[];
  readonly at: (stage: ResponseStage) => readonly UnconfirmedResponse[];
  /** Holds a response, and sends it if it was the last that the backend waits for. */
  readonly respond: (response: ReaderResponse) => Promise<void>;
  /** Sends the held responses, if the backend can take them now and asks for nothing more. */
  readonly sendIfReady: () => void;
  readonly mark: (responses: readonly ReaderResponse[], stage: ResponseStage) => void;
  readonly drop: (responses: readonly ReaderResponse[]) => void;
}

export function createResponses(route: ResponseRoute): Responses {
  let unconfirmed: readonly UnconfirmedResponse[] = [];
  const at = (stage: ResponseStage) => unconfirmed.filter((response) => response.stage === stage);

  function drop(responses: readonly ReaderResponse[]): void {
    const kept = unconfirmed.filter(({ request }) => !responses.some((dropped) => dropped.request === request));
    if (kept.length < unconfirmed.length) unconfirmed = kept;
  }

  function mark(responses: readonly ReaderResponse[], stage: ResponseStage): void {
    drop(responses);
    unconfirmed = [...unconfirmed, ...responses.map((response) => ({ ...response, stage }))];
  }

  /** Checks each held response against the backend's messages at the moment of sending, and drops one whose request has changed. */
  function takeSendable(): readonly ReaderResponse[] {
    if (!at('held').length || !route.isReady()) return [];
    const messages = route.messages();
    drop(at('held').filter((response) => !isAwaited(response, messages)));
    const isUnanswered = (found: FoundPart) =>
      route.holdsBack(found.part) && !unconfirmed.some((response) => isResponseTo(response, found));
    if (waitingRequestsIn(messages).some(isUnanswered)) return [];
    const held = at('held');
    mark(held, 'sent');
    return held;
  }

  return {
    all: () => unconfirmed,
    at,
    mark,
    drop,
    async respond(response) {
      if (!isAwaited(response, route.messages())) throw settledError();
      mark([response], 'held');
      const sendable = takeSendable();
      const delivered = sendable.length ? route.deliver(sendable) : undefined;
      route.changed();
      await delivered;
    },
    sendIfReady() {
      const sendable = takeSendable();
      if (!sendable.length) return;
      route.deliver(sendable).catch(route.onFailure);
      route.changed();
    },
  };
}
