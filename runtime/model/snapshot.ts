import type { ChatAvailability, ChatCapabilities } from './capabilities.js';
import type {
  AttachmentConverter,
  ChatController,
  ChatFailure,
  ChatStatus,
  ComposerSubmission,
  EditRequest,
  InputAnswer,
  InputRequestController,
  RequestReference,
  RetryRequest,
  ToolApprovalDecision,
  VersionRequest,
} from './commands.js';
import type { ChatAuthor, ChatMessage } from './message.js';

export interface ChatIdentity {
  readonly threadId: string;
  /** A nonnegative safe integer that rises whenever the context is replaced. */
  readonly revision: number;
  readonly runId?: string;
}

/** What the owner of a conversation publishes. */
export interface ChatRuntimeInput {
  readonly identity: ChatIdentity;
  readonly messages: readonly ChatMessage[];
  readonly controller: ChatController;
  readonly capabilities?: Partial<ChatCapabilities>;
  readonly attachments?: AttachmentConverter;
  readonly inputRequests?: InputRequestController;
}

/** Commands that dispatch at once, or reject with `ChatRuntimeError`. */
export interface GuardedChatController {
  readonly status: ChatStatus;
  readonly error?: ChatFailure;
  /** Why the thread is not being stored, or the last one could not be opened. The chat works all the same. */
  readonly storageError?: ChatFailure;
  readonly loading?: boolean;
  readonly reconnecting?: boolean;
  readonly typing?: ChatAuthor;
  readonly send: (submission: Partial<ComposerSubmission> & { text: string }) => Promise<void>;
  /** Present while the run that is under way can take a message. */
  readonly steer?: GuardedChatController['send'];
  readonly stop: () => Promise<void>;
  readonly retry: (request?: RetryRequest) => Promise<void>;
  readonly editAndResubmit: (request: EditRequest) => Promise<void>;
  readonly respondToToolApproval: (decision: ToolApprovalDecision) => Promise<void>;
  /** Present when the owner can rejoin a run. */
  readonly reconnect?: () => Promise<void>;
  readonly selectVersion: (request: VersionRequest) => Promise<void>;
  /** Present when the owner can hold a decision or an answer. */
  readonly takeBack?: (request: RequestReference) => Promise<void>;
  /** Present when the owner can repeat a decision or an answer. */
  readonly sendAgain?: (request: RequestReference) => Promise<void>;
}

export interface GuardedInputRequests {
  readonly respond: (answer: InputAnswer) => Promise<void>;
}

/** What views read. Each field keeps its reference until its content changes. */
export interface ChatRuntimeSnapshot {
  readonly identity: ChatIdentity;
  readonly messages: readonly ChatMessage[];
  readonly controller: GuardedChatController;
  readonly capabilities: ChatCapabilities;
  readonly inputRequests?: GuardedInputRequests;
}

export interface ExternalStore<State> {
  /** Returns the same object until the state changes. */
  readonly getSnapshot: () => State;
  /** The state that the server rendered. Without it the store is client-only. */
  readonly getServerSnapshot?: () => State;
  /** Returns the function that unsubscribes. */
  readonly subscribe: (listener: () => void) => () => void;
}

export type ChatRuntimeSource = ExternalStore<ChatRuntimeInput>;
export type ChatRuntimeStore = ExternalStore<ChatRuntimeSnapshot>;

export interface ChatAdapterOptions {
  readonly identity: ChatIdentity;
  readonly availability?: ChatAvailability;
  readonly attachments?: AttachmentConverter;
  readonly inputRequests?: InputRequestController;
}

/** What an adapter normalizes by itself. Whether a command can run is in the snapshot's capabilities. */
export interface ChatAdapterFlags {
  /** The SDK has its own activity stream. `activityEvents` render either way. */
  readonly activity: boolean;
  /** The adapter can convert outbound files. Inbound files render either way. */
  readonly attachments: boolean;
  /** The SDK reports reasoning. It is dropped unless classified either way. */
  readonly nativeReasoning: boolean;
}

/** Projects any SDK's state, its binding, into the runtime's input. */
export interface ChatAdapter<Binding, Options extends ChatAdapterOptions = ChatAdapterOptions> {
  readonly capabilities?: ChatAdapterFlags;
  /** `view` is the same object in each render of one component, for an adapter whose binding has nothing that lasts. */
  getSnapshot(binding: Binding, options: Options, view?: object): ChatRuntimeInput;
  /**
   * For an adapter with state of its own, such as a held decision: reports the changes that the binding does not show.
   * It is called once for each thread and revision, and returns the function that unsubscribes.
   */
  subscribe?(binding: Binding, options: Options, listener: () => void): () => void;
}
