import type {
  AssistantMessage,
  Message,
  Part,
  PermissionRequest,
  QuestionRequest,
  ToolPart,
} from '@opencode-ai/sdk/v2/client';
import type { ChatFailure } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { failureOfFinishReason } from '../shared/finish-reasons.js';

export type PermissionReply = 'once' | 'always' | 'reject';

interface RequestOrigin {
  /** For a request from a session that cannot be read: this session's own subagent, which that one works for. */
  readonly subagentId?: string;
  /** It is answered on the routes under `/api`. */
  readonly isV2?: boolean;
}

export interface AskedPermission extends PermissionRequest, RequestOrigin {
  readonly outcome?: PermissionReply;
}

export interface AskedQuestion extends QuestionRequest, RequestOrigin {
  /** The accepted answers, one list for each question. */
  readonly outcome?: readonly (readonly string[])[] | 'reject';
}

export type AskedRequest = AskedPermission | AskedQuestion;

/** A message as `session.messages` returns it, with what OpenCode reports beside it. */
export interface OpenCodeRecord {
  readonly info: Message;
  readonly parts: readonly Part[];
  readonly requests?: readonly AskedRequest[];
  /** The server left this message unfinished, as after a crash. */
  readonly abandoned?: boolean;
  /** Why the server is waiting to call the model again. */
  readonly retrying?: string;
  /** The model took an earlier step in this turn, so the turn has a reply even if this step says nothing. */
  readonly isLaterStep?: boolean;
  /** A user's message that came during the step which is still under way. */
  readonly isQueued?: boolean;
  /** The IDs that the model gave to more than one call. */
  readonly sharedCalls?: readonly string[];
  /** The messages of the child session that each call started, by the ID of the call's part. */
  readonly subagents?: ReadonlyMap<string, readonly OpenCodeRecord[]>;
}

export const isQuestion = (request: AskedRequest): request is AskedQuestion => 'questions' in request;

/** Whether the user wrote or attached something here. The server writes some messages of its own in the user's name. */
export function isPrompt({ info, parts }: OpenCodeRecord): boolean {
  return (
    info.role === 'user' && parts.some((part) => part.type === 'file' || (part.type === 'text' && !part.synthetic))
  );
}

/** OpenCode reports these endings as errors, although the run has not failed. */
export const ENDING_OF_ERROR: Partial<Record<string, ChatMessage['ending']>> = {
  MessageAbortedError: 'stopped',
  MessageOutputLengthError: 'length',
  ContentFilterError: 'filtered',
};

export function isOpen({ info, abandoned }: OpenCodeRecord): boolean {
  return info.role === 'assistant' && !info.time.completed && !abandoned;
}

export function isFinished(part: Part): boolean {
  if (part.type === 'tool') return part.state.status === 'completed' || part.state.status === 'error';
  return (part.type === 'text' || part.type === 'reasoning') && part.time?.end !== undefined;
}

export function metadataOf({ state }: ToolPart): Readonly<Record<string, unknown>> {
  return (state.status !== 'pending' && state.metadata) || {};
}

/** Whether a request is about this very call. Call IDs repeat between messages and sessions. */
export function isAbout({ tool }: AskedRequest, part: ToolPart): boolean {
  return tool?.messageID === part.messageID && tool.callID === part.callID;
}

/** The call that waits for a request: its own, or the one that started the subagent that asks. */
export function waitingCall({ parts }: OpenCodeRecord, request: AskedRequest): ToolPart | undefined {
  return parts.findLast(
    (part): part is ToolPart =>
      part.type === 'tool' &&
      (isAbout(request, part) || metadataOf(part).sessionId === (request.subagentId ?? request.sessionID)),
  );
}

/** Aborting leaves requests in the server's lists, and never reports them as settled. */
export function isObsolete(record: OpenCodeRecord, request: AskedRequest): boolean {
  const call = waitingCall(record, request);
  const failed = record.info.role === 'assistant' && !!record.info.error;
  // A request of the second set can come from outside any run.
  if (request.isV2 && !call) return false;
  return !isOpen(record) || failed || (!!call && isFinished(call) && !record.sharedCalls?.includes(call.callID));
}

/** Why a step failed: its error, or else a finish reason that stands for one. */
export function failureOfStep(step: Partial<Pick<AssistantMessage, 'error' | 'finish'>>): ChatFailure | undefined {
  const { error, finish } = step;
  if (!error) return failureOfFinishReason(finish);
  return ENDING_OF_ERROR[error.name] ? undefined : { message: explain(error), code: error.name };
}

/** The text of an error that OpenCode reports for a message or a session. */
export function explain(error: { name: string; data?: object }): string {
  const { message } = (error.data ?? {}) as { message?: unknown };
  return typeof message === 'string' && message ? message : error.name;
}
