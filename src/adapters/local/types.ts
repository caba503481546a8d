import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { ConversationMembers } from '../../../runtime/conversation/conversation.js';
import type { PageHost } from '../../../runtime/conversation/driver.js';
import type { PageOptions } from '../../../runtime/conversation/options.js';
import type { SavedThread } from '../../../runtime/conversation/saved.js';
import type { ToolDefinition } from '../../../runtime/conversation/tools.js';
import type { InputAnswer, ToolApprovalDecision } from '../../../runtime/model/commands.js';
import type { ChatMessage, TokenUsage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { HttpOptions } from '../shared/http.js';

export interface LocalRunContext {
  readonly threadId: string;
  /** The thread so far, as a model can take it. It ends with the user's message, or with the reply that this run continues. */
  readonly messages: readonly ChatMessage[];
  /** The text of the user's latest message. */
  readonly prompt: string;
  /** What the reader decided, when this run continues a reply that asked for approval. `seen` is the call to run. */
  readonly decisions: readonly ToolApprovalDecision[];
  /** What the reader answered, when this run continues a reply that asked a question. */
  readonly answers: readonly InputAnswer[];
  /** The runtime's `tools`. Yield a call to one in the state `input` and return, and the next run finds its result in `messages`. */
  readonly tools: readonly ToolDefinition[];
  /** What the runtime's `body` option gives. */
  readonly body?: object;
  /** Aborts on stop and on dispose. */
  readonly signal: AbortSignal;
  /** Follows `signal`, adds the runtime's `headers`, and rejects with an error that names the cause. */
  readonly fetch: typeof fetch;
}

/** What a protocol wants sent back, such as a signed thought. It is saved and is among a later run's `messages`, and no view gets it. */
export interface PrivatePart {
  readonly type: 'private';
  readonly data: unknown;
}

/** The tokens of one model call. They are added to the reply's `usage`. */
export interface UsageReport {
  readonly type: 'usage';
  readonly usage: TokenUsage;
}

export type LocalValue = string | ChatPart | PrivatePart | UsageReport;

/** A list is added in one step, so that nothing is shown or saved with only a part of it. */
export type LocalYield = LocalValue | readonly LocalValue[];

/**
 * Writes one reply. A string extends the text; a part is added, or replaces the one with its ID. A generator that returns
 * `length` or `filtered` says that the model's limit or the provider's filter ended the reply.
 */
export type LocalRun = (context: LocalRunContext) => AsyncIterable<LocalYield>;

export type SavedLocalThread = SavedThread<ChatMessage>;

/** The options of a runtime whose replies a generator writes. */
export interface GeneratorOptions extends PageOptions<ChatMessage, SavedLocalThread>, HttpOptions {
  /** The thread so far, from your own records. `saved` wins over it. */
  readonly messages?: readonly ChatMessage[];
}

export type GeneratorHost<Options> = PageHost<ChatMessage, Options, object>;

export interface GeneratorRuntime<Options> extends OwnedRuntime, ConversationMembers<Options> {
  /** The messages as they were written, before any mapping, each reply with how it ended. */
  readonly getMessages: () => readonly ChatMessage[];
  readonly save: () => SavedLocalThread;
}

export interface LocalRuntimeOptions extends GeneratorOptions {
  readonly run: LocalRun;
}

export type LocalRuntime = GeneratorRuntime<LocalRuntimeOptions>;
