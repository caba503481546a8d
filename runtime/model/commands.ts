import type { InputValues } from './parts.js';

export type ChatStatus = 'ready' | 'submitted' | 'streaming' | 'error';

/** Why the last run ended badly. */
export interface ChatFailure {
  readonly message: string;
  /** `disconnected` means that the connection was lost, so the run's outcome is not known. */
  readonly code?: string;
}

export interface ChatAttachment {
  readonly id: string;
  readonly name: string;
  readonly mediaType: string;
  readonly status: 'pending' | 'ready' | 'failed' | 'cancelled';
  readonly file?: File;
  /** Where an upload put the file. */
  readonly url?: string;
}

export interface ComposerSubmission {
  readonly text: string;
  readonly attachments: readonly ChatAttachment[];
}

export interface RetryRequest {
  readonly messageId?: string;
}

export interface EditRequest {
  readonly messageId: string;
  readonly text: string;
}

export interface ToolApprovalDecision {
  readonly messageId: string;
  readonly toolCallId: string;
  readonly approvalId: string;
  readonly approved: boolean;
  readonly reason?: string;
  /** One of the approval's `choices`. */
  readonly choiceId?: string;
}

export interface InputAnswer {
  readonly requestId: string;
  readonly revision: number;
  readonly values: InputValues;
}

/** The owner's commands. Each may return a promise, which rejects if the owner did not accept it. */
export interface ChatController {
  readonly status: ChatStatus;
  /** The cause, while `status` is `error`. */
  readonly error?: ChatFailure;
  /** The thread's history is on its way, so an empty transcript does not mean a new thread. */
  readonly loading?: boolean;
  send(submission: ComposerSubmission): unknown;
  stop?(): unknown;
  retry?(request?: RetryRequest): unknown;
  editAndResubmit?(request: EditRequest): unknown;
  respondToToolApproval?(decision: ToolApprovalDecision): unknown;
  /** Rejoins a run after a lost connection. */
  reconnect?(): unknown;
}

/** Takes answers to input requests. The owner acknowledges one by changing the request's state. */
export interface InputRequestController {
  respond(answer: InputAnswer): unknown;
}

export interface AttachmentContext {
  /** Throws `stale` once the thread has been replaced. Call it after each wait, before dispatching. */
  assertCurrent(): void;
  /** Aborts when the thread is replaced. */
  readonly signal: AbortSignal;
}

/** Takes over every submission that has attachments. */
export interface AttachmentConverter {
  send(submission: ComposerSubmission, context: AttachmentContext): unknown;
}
