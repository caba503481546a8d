import type { Mention } from './mentions.js';
import type { ChatAuthor } from './message.js';
import type { EditedArguments, InputValues, ToolPart } from './parts.js';

export type ChatStatus = 'ready' | 'submitted' | 'streaming' | 'error';

/** Why the last run ended badly. */
export interface ChatFailure {
  /** The detail, for the developer. For a code that Ghost knows, the reader's sentence comes from the language packs. */
  readonly message: string;
  /**
   * `offline`, `network` (the server cannot be reached), `not-an-api`, `http-` and a status, or `disconnected`, which
   * means that the connection was lost and the run's outcome is not known. A retry or an edit that got no reply and
   * did not fail rejects with `empty` or `stopped`.
   */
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
  /** What the user picked from a menu, in the order of the text. Left out if there is none. */
  readonly mentions?: readonly Mention[];
  /** The values of the composer's named controls. A ready-made runtime adds them to its requests. */
  readonly fields?: Readonly<Record<string, unknown>>;
}

export interface RetryRequest {
  readonly messageId?: string;
  /** The values that the composer's named controls show now. */
  readonly fields?: ComposerSubmission['fields'];
}

export interface EditRequest {
  readonly messageId: string;
  readonly text: string;
  /** The mentions in the new text. The default is those of the message that still stand at their place. */
  readonly mentions?: readonly Mention[];
  /** The files to leave out, by their position among the message's file parts. */
  readonly removedFiles?: readonly number[];
  /** The values that the composer's named controls show now. */
  readonly fields?: ComposerSubmission['fields'];
}

export interface VersionRequest {
  readonly messageId: string;
  readonly index: number;
}

/** The calls that lead to a sub-agent's transcript, outermost first. */
export type CallPath = readonly { readonly messageId: string; readonly toolCallId: string }[];

/** What a decision, an answer and the repeat of either have in common. */
export interface ResponseFields {
  /** The values that the composer's named controls show now. A ready-made runtime uses them if the turn began before a reload. */
  readonly fields?: ComposerSubmission['fields'];
}

/** Names a request that the reader has responded to. */
export interface RequestReference extends ResponseFields {
  readonly messageId: string;
  /** An approval's `id`, or a question's `requestId`. */
  readonly requestId: string;
  /** For an approval, its call. */
  readonly toolCallId?: string;
  /** For a sub-agent's request: the transcript that `messageId` is in. */
  readonly path?: CallPath;
}

export interface ToolApprovalDecision extends ResponseFields {
  readonly messageId: string;
  readonly toolCallId: string;
  readonly approvalId: string;
  readonly approved: boolean;
  readonly reason?: string;
  /** One of the approval's `choices`. */
  readonly choiceId?: string;
  /** With `approved`: new values for arguments that the approval names as `editable`. */
  readonly input?: EditedArguments;
  /** The call as the reader saw it, before any edit. The decision is refused if the tool or its arguments have changed since. */
  readonly seen?: Pick<ToolPart, 'toolName' | 'input'>;
  /** For a sub-agent's call: the transcript that `messageId` is in. */
  readonly path?: CallPath;
}

export interface InputAnswer extends ResponseFields {
  readonly requestId: string;
  readonly revision: number;
  readonly values: InputValues;
  /** For a sub-agent's question: the transcript that it is in. */
  readonly path?: CallPath;
}

/** The owner's commands. Each may return a promise, which rejects if the owner did not accept it. */
export interface ChatController {
  readonly status: ChatStatus;
  /** The cause, while `status` is `error`. */
  readonly error?: ChatFailure;
  /** The thread's history is on its way, so an empty transcript does not mean a new thread. */
  readonly loading?: boolean;
  /** The connection was lost, and the owner is trying to rejoin the run by itself. */
  readonly reconnecting?: boolean;
  /** Someone outside the model's runs, such as a human agent, is writing. */
  readonly typing?: ChatAuthor;
  send(submission: ComposerSubmission): unknown;
  /** Gives a message without files to the run that is under way, and lets that go on. Have it only while that is possible. */
  steer?(submission: ComposerSubmission): unknown;
  stop?(): unknown;
  retry?(request?: RetryRequest): unknown;
  editAndResubmit?(request: EditRequest): unknown;
  respondToToolApproval?(decision: ToolApprovalDecision): unknown;
  /** Rejoins a run after a lost connection. */
  reconnect?(): unknown;
  selectVersion?(request: VersionRequest): unknown;
  /** Makes a request pending again while its decision or answer is `held`. */
  takeBack?(request: RequestReference): unknown;
  /** Repeats a decision or an answer whose outcome is `unknown`. The backend may then act on it twice. */
  sendAgain?(request: RequestReference): unknown;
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
