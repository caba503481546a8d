import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import type { PageOptions } from '../../../runtime/conversation/options.js';
import type { SavedThread } from '../../../runtime/conversation/saved.js';
import type { ChatStatus } from '../../../runtime/model/commands.js';
import type { ChatAdapterOptions } from '../../../runtime/model/snapshot.js';

// Each framework package brings its own copy of the SDK, so these types describe shapes and import none of it.

export interface AiSdkPart {
  readonly type: string;
}

/** The SDK's `UIMessage`. */
export interface AiSdkMessage {
  readonly id: string;
  readonly role: 'system' | 'user' | 'assistant';
  readonly parts: readonly AiSdkPart[];
  readonly metadata?: unknown;
}

export interface AiSdkToolPart extends AiSdkPart {
  readonly toolCallId: string;
  readonly toolName?: string;
  readonly state: string;
  readonly input?: unknown;
  readonly output?: unknown;
  readonly errorText?: string;
  readonly preliminary?: boolean;
  readonly toolMetadata?: Readonly<Record<string, unknown>>;
  readonly providerExecuted?: boolean;
  readonly approval?: {
    readonly id: string;
    readonly approved?: boolean;
    readonly isAutomatic?: boolean;
    readonly reason?: string;
    readonly requestReason?: string;
  };
}

export interface AiSdkTextPart extends AiSdkPart {
  readonly type: 'text';
  readonly text: string;
}

/** Vue's `useChat` wraps its state in refs. */
export type MaybeRef<Value> = Value | { readonly value: Value };

/** The result of any framework's `useChat`, or its `Chat`. The commands' arguments vary with the application's types. */
export interface AiSdkBinding {
  readonly id?: MaybeRef<string>;
  readonly messages: MaybeRef<readonly AiSdkMessage[]>;
  readonly status: MaybeRef<ChatStatus>;
  readonly error?: MaybeRef<Error | undefined>;
  readonly sendMessage: (message: never, options?: never) => unknown;
  readonly regenerate?: (request: never) => unknown;
  readonly setMessages?: (update: never) => unknown;
  readonly stop?: () => unknown;
  readonly resumeStream?: () => unknown;
}

export interface AiSdkOptions
  extends
    ProjectionOptions<AiSdkMessage>,
    Pick<PageOptions<AiSdkMessage, never>, 'body' | 'inlineFiles' | 'tools' | 'maxToolSteps'> {
  /** Tools without `execute` that ask the reader: their input is `{ prompt, fields? }` and their output the answer. */
  readonly questionTools?: readonly string[];
  /** The server replays a reply at `GET {url}/{threadId}/stream`, so a run that was cut is rejoined. */
  readonly resumable?: boolean;
}

export interface AiSdkAdapterOptions extends ChatAdapterOptions, AiSdkOptions {}

export interface AiSdkState {
  /** The reply that the last run continued, and how many parts it had before. A replay of that run goes on from there. */
  readonly continued?: { readonly messageId: string; readonly parts: number };
}

export interface SavedAiSdkThread extends SavedThread<AiSdkMessage>, AiSdkState {}
