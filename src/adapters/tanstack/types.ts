import type { ChatClient, ChatPersistedState, UIMessage } from '@tanstack/ai-client';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import type { ConversationMembers } from '../../../runtime/conversation/conversation.js';
import type { PageOptions } from '../../../runtime/conversation/options.js';
import type { SavedThread } from '../../../runtime/conversation/saved.js';
import type { ChatAdapterOptions } from '../../../runtime/model/snapshot.js';
import type { Interrupt } from '../shared/ag-ui-wire/interrupts.js';
import type { HttpOptions } from '../shared/http.js';

/** An interrupt as the client offers it. */
export interface TanStackInterrupt extends Interrupt {
  readonly kind: string;
  readonly canResolve: boolean;
  readonly threadId: string;
  readonly interruptedRunId: string;
}

/** What the adapter uses of the result of TanStack AI's `useChat`. */
export interface TanStackBinding {
  readonly messages: readonly UIMessage[];
  readonly isLoading: boolean;
  readonly isHydrating?: boolean;
  readonly sessionGenerating?: boolean;
  readonly error?: Error;
  readonly runId?: string | null;
  readonly interrupts: readonly TanStackInterrupt[];
  readonly interruptErrors: readonly unknown[];
  readonly resuming: boolean;
  append(message: never): Promise<unknown>;
  setMessages(messages: never): void;
  stop(): void;
  resolveInterrupts(resolver: never): void;
  resumeInterruptsUnsafe(items: never, state: never): Promise<unknown>;
}

export type ResumeSnapshot = NonNullable<ChatPersistedState['resume']>;

export interface TanStackState {
  /** The client's `initialResumeSnapshot`. */
  readonly resume?: ResumeSnapshot;
  /** The same for interrupts that have been answered, which a client must not offer again. */
  readonly answered?: ResumeSnapshot;
  /** The last run, if the server's runs are durable, with the ID of the last message that it was sent. */
  readonly durableRun?: { readonly runId: string; readonly after: string };
}

export interface SavedTanStackThread extends SavedThread<UIMessage>, TanStackState {}

/** The fields of `body` are added to each run's `forwardedProps`. */
export interface TanStackOptions extends PageOptions<UIMessage, SavedTanStackThread>, HttpOptions {
  /** The thread so far, from your own records. `saved` wins over it. */
  readonly messages?: readonly UIMessage[];
}

export type TanStackRuntimeOptions = TanStackOptions &
  (
    | { readonly url: string; readonly client?: undefined }
    /** The client does not reveal its thread, so name it here too. It takes `saved`'s `messages` and `resume` when you make it. */
    | { readonly client: ChatClient; readonly threadId: string; readonly url?: undefined }
  );

export interface TanStackRuntime extends OwnedRuntime, ConversationMembers<TanStackRuntimeOptions> {
  readonly client: ChatClient;
  readonly save: () => SavedTanStackThread;
}

export interface TanStackAdapterOptions extends ChatAdapterOptions, ProjectionOptions<UIMessage> {
  /** Sends attachments that have no `url` inside the message, byte for byte. */
  readonly inlineFiles?: boolean;
}
