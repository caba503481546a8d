import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { InputAnswer, ToolApprovalDecision } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { HttpOptions } from '../shared/http.js';
import type { FileOptions, RuntimeOptions } from '../shared/options.js';
import type { SavedThread, SavingOptions } from '../shared/saved.js';

export interface LocalRunContext {
  readonly threadId: string;
  /** The thread so far. It ends with the user's message, or with the reply that this run continues. */
  readonly messages: readonly ChatMessage[];
  /** The text of the user's latest message. */
  readonly prompt: string;
  /** What the reader decided, when this run continues a reply that asked for approval. */
  readonly decisions: readonly ToolApprovalDecision[];
  /** What the reader answered, when this run continues a reply that asked a question. */
  readonly answers: readonly InputAnswer[];
  /** Aborts on stop and on dispose. */
  readonly signal: AbortSignal;
  /** Follows `signal`, adds the runtime's `headers`, and rejects with an error that names the cause. */
  readonly fetch: typeof fetch;
}

/** Writes one reply. A string extends the text; a part is added, or replaces the one with its ID. */
export type LocalRun = (context: LocalRunContext) => AsyncIterable<string | ChatPart>;

export type SavedLocalThread = SavedThread<ChatMessage>;

export interface LocalRuntimeOptions
  extends RuntimeOptions<ChatMessage>, SavingOptions<SavedLocalThread>, FileOptions, HttpOptions {
  readonly run: LocalRun;
  /** The thread so far, from your own records. `saved` wins over it. */
  readonly messages?: readonly ChatMessage[];
}

export interface LocalRuntime extends OwnedRuntime {
  /** The messages as they were written, before any mapping. */
  readonly getMessages: () => readonly ChatMessage[];
  readonly save: () => SavedLocalThread;
}
