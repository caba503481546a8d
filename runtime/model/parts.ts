import type { Mention } from './mentions.js';
import type { MessageDetails } from './message-details.js';

interface PartBase {
  /** Keeps a view, and what the reader did with it, attached to this part while the message changes. */
  readonly id?: string;
}

interface MayBeArtifact {
  /** The backend calls this part an artifact: its name, or `true` if it has none. Where there is a panel, it opens there. */
  readonly artifact?: string | true;
}

export interface TextPart extends PartBase, MayBeArtifact {
  readonly type: 'text';
  readonly text: string;
  /** With `artifact`: what kind of text this is. The default is Markdown. */
  readonly mediaType?: string;
  /** In a user's message: what they picked from a menu while writing this text. */
  readonly mentions?: readonly Mention[];
}

/** A summary that the host has cleared for display, never a private trace. */
export interface ReasoningPart extends PartBase {
  readonly type: 'reasoning';
  readonly text: string;
  readonly streaming?: boolean;
}

export type ToolState = 'input-streaming' | 'input' | 'approval' | 'running' | 'output' | 'error' | 'cancelled';

/** A backend's further option beside Approve and Deny, such as "always allow". */
export interface ApprovalChoice {
  readonly id: string;
  /** The label "Always allow" is shown in the reader's language. */
  readonly label: string;
  /** What else this choice lets run without asking, such as `git status *`. The card lists it. */
  readonly covers?: readonly string[];
  /** Whether this choice lets the tool run. The default is `true`. */
  readonly approved?: boolean;
}

/**
 * How far a decision or an answer has come, until the backend confirms it. A `held` one has not left the page and can be
 * taken back. A `sent` one is on its way. With `unknown`, its request failed and the backend may have acted on it.
 */
export type ResponseStage = 'held' | 'sent' | 'unknown';

export interface ResponseProgress {
  readonly stage: ResponseStage;
  /** With `unknown`: the thread has not moved on, so `sendAgain` can repeat the response. */
  readonly repeatable?: boolean;
  /** With `unknown`: the server had had a response to this request already, perhaps from another tab, and did not say which. */
  readonly alreadyDecided?: boolean;
}

/** New values for some of a call's arguments, by name. The other arguments stay as they are. */
export type EditedArguments = Readonly<Record<string, unknown>>;

/** The reader's decision, before the backend has confirmed it. */
export interface UnconfirmedDecision extends ResponseProgress {
  readonly approved: boolean;
  readonly reason?: string;
  readonly choiceId?: string;
  readonly input?: EditedArguments;
}

export interface ToolApproval {
  readonly id: string;
  readonly state: 'pending' | 'approved' | 'denied';
  /** Decided by policy, so nobody is asked. */
  readonly automatic?: boolean;
  readonly reason?: string;
  readonly choices?: readonly ApprovalChoice[];
  /** What the server wants the reader to know before deciding, as plain text. */
  readonly description?: string;
  /** The server's own diff of what the call would change, as a unified patch. */
  readonly patch?: string;
  /** `false` if the backend cannot pass on a denial's reason, so that the card asks for none. */
  readonly takesReason?: boolean;
  /** The names of the arguments that the reader may change. */
  readonly editable?: readonly string[];
  /** With `approved`: the values that the reader changed. The call's own `input` then holds them too. */
  readonly input?: EditedArguments;
  /** While this is `held` or `sent`, `state` is still `pending`. With `unknown`, `state` is what the reader decided. */
  readonly unconfirmed?: UnconfirmedDecision;
}

export interface ToolPart extends PartBase {
  readonly type: 'tool';
  readonly toolCallId: string;
  readonly toolName: string;
  readonly state: ToolState;
  readonly input?: unknown;
  readonly output?: unknown;
  readonly error?: string;
  readonly approval?: ToolApproval;
  /** What the backend says about the tool itself, such as the address of its MCP App. */
  readonly metadata?: Readonly<Record<string, unknown>>;
  /** The transcript of the sub-agent that this call started. Its calls may have transcripts of their own. */
  readonly messages?: readonly SubagentMessage[];
  /** The name of that sub-agent. The default is the tool's. */
  readonly agent?: string;
}

/** A `ChatMessage` inside a call. Its ID need only be unique within that transcript. */
export interface SubagentMessage extends MessageDetails {
  readonly parts: readonly ChatPart[];
}

export interface FilePart extends PartBase, MayBeArtifact {
  readonly type: 'file';
  readonly url?: string;
  readonly mediaType: string;
  readonly name?: string;
  /** In bytes. */
  readonly size?: number;
}

export interface SourcePart {
  readonly type: 'source';
  readonly id: string;
  readonly url?: string;
  readonly title?: string;
  readonly snippet?: string;
}

/** Drawn inline where it stands, between two text parts or after one. */
export interface CitationPart extends PartBase {
  readonly type: 'citation';
  readonly sourceId: string;
}

export type ActivityState = 'pending' | 'running' | 'complete' | 'error' | 'cancelled';

export interface ActivityStep {
  readonly id?: string;
  readonly label: string;
  readonly state: ActivityState;
}

export interface ActivityPart extends PartBase {
  readonly type: 'activity';
  readonly label: string;
  readonly state: ActivityState;
  readonly steps?: readonly ActivityStep[];
}

export interface InputOption {
  readonly value: string;
  readonly label?: string;
  readonly description?: string;
}

export interface InputField {
  readonly name: string;
  /** `choice` takes one of `options`, and `choices` any number of them. */
  readonly type: 'text' | 'number' | 'date' | 'boolean' | 'choice' | 'choices';
  readonly label?: string;
  readonly description?: string;
  readonly required?: boolean;
  readonly options?: readonly InputOption[];
  /** Lets the reader type an answer that is not among `options`. */
  readonly allowOther?: boolean;
  /** What is typed here is never stored in the browser, not even under a `persist` key. */
  readonly secret?: boolean;
  readonly min?: number;
  readonly max?: number;
}

/** A date is `YYYY-MM-DD`. */
export type InputValue = string | number | boolean | readonly string[];
export type InputValues = Readonly<Record<string, InputValue>>;

/** The reader's answer, before the backend has confirmed it. */
export interface UnconfirmedAnswer extends ResponseProgress {
  readonly values: InputValues;
}

export interface InputRequestPart extends PartBase {
  readonly type: 'input-request';
  readonly requestId: string;
  /** A nonnegative integer. Each revision accepts one answer. */
  readonly revision: number;
  readonly prompt: string;
  /** Without fields, the request takes one text value named `answer`. */
  readonly fields?: readonly InputField[];
  readonly state: 'pending' | 'answered' | 'cancelled';
  /** The answer that the owner accepted. */
  readonly values?: InputValues;
  /** While this is `held` or `sent`, `state` is still `pending`. With `unknown`, `state` is `answered`. */
  readonly unconfirmed?: UnconfirmedAnswer;
}

export interface DataPart extends PartBase, MayBeArtifact {
  readonly type: 'data';
  readonly name: string;
  readonly data: unknown;
}

export interface ErrorPart extends PartBase {
  readonly type: 'error';
  readonly message: string;
  readonly code?: string;
}

/** Kept for custom renderers, and never printed by default. */
export interface UnknownPart extends PartBase {
  readonly type: 'unknown';
  readonly raw: unknown;
}

export type ChatPart =
  | TextPart
  | ReasoningPart
  | ToolPart
  | FilePart
  | SourcePart
  | CitationPart
  | ActivityPart
  | InputRequestPart
  | DataPart
  | ErrorPart
  | UnknownPart;
