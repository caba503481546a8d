import type { ProjectionOptions } from '../adapter/draft.js';
import type { Facts } from '../adapter/facts.js';
import type { ProjectorDefinition, RunState } from '../adapter/projector.js';
import type { CapabilityName } from '../model/capabilities.js';
import type { ChatFailure, InputAnswer, ToolApprovalDecision } from '../model/commands.js';
import type { Mention } from '../model/mentions.js';
import type { ChatActor, MessageVersions } from '../model/message.js';
import type { FilePart, InputRequestPart, TextPart, ToolApproval, ToolPart } from '../model/parts.js';
import type { OutsideMessage } from './outside.js';
import type { Link } from './server/link.js';
import type { ToolDefinition, ToolResult } from './tools.js';

export type AddressedFile = FilePart & { readonly url: string };

/** What the reader or the application wrote. A file's `url` is absolute, or a `data:` URL. */
export interface MessageContent {
  readonly text: string;
  readonly files: readonly AddressedFile[];
  readonly mentions?: readonly Mention[];
}

/** A decision or an answer, with the request exactly as the reader saw it. */
export type ReaderResponse =
  | { readonly messageId: string; readonly request: ToolPart; readonly decision: ToolApprovalDecision }
  | { readonly messageId: string; readonly request: InputRequestPart; readonly answer: InputAnswer };

/** One request to the backend. */
export interface DriverRequest {
  /** Aborts on Stop and on `dispose`. */
  readonly signal: AbortSignal;
  /** Resolves the `body` option with the reader's fields. The driver puts them where its protocol wants them, under its own keys. */
  readonly body: () => Promise<object | undefined>;
}

/** What every driver has, whoever keeps the thread. */
export interface Driver<Native, Extras extends object = object> {
  readonly projection: ProjectorDefinition<Native>;
  /** Members that the runtime gets besides the store's, such as the SDK's own client. */
  readonly extras?: Extras;
  /** Called once, as soon as the host can be used. Subscribe to the SDK here. */
  readonly open?: () => void;
  /** What the backend cannot do. Without `toolApproval` or `clarification` here, the driver must take responses. */
  readonly lacks?: () => readonly CapabilityName[];
  /** A new message cannot be sent while a request is open, because the backend would take it for the answer. */
  readonly sendWaitsForAnswers?: boolean;
  /** Whether a field of the reader's may join the body. Refuse the names that mean something to the protocol. The default takes all. */
  readonly takesField?: (name: string) => boolean;
  /** Whether a question is the backend's own. The `inputRequests` option gets the others. The default is all of them. */
  readonly ownsQuestion?: (question: InputRequestPart) => boolean;
  /** Whether the backend can take responses once no run is under way. They stay held while this is false. */
  readonly takesResponses?: () => boolean;
  /** Adds the adapter's own mappings to the application's. Each function must keep its reference while it means the same. */
  readonly projectionOptions?: () => ProjectionOptions<Native>;
}

/** What every driver gets from the engine. */
export interface DriverHost<Options> {
  /** The runtime's options as they are now. Read them for each request, because they can be replaced. */
  readonly options: () => Options;
  /** Tells the engine that the driver's `read` has something new. */
  readonly changed: () => void;
  /** Aborts on `dispose`. */
  readonly signal: AbortSignal;
}

/** How a run ended. With neither field, it finished its reply or paused for the reader. */
export interface RunOutcome {
  readonly ending?: 'stopped' | 'length' | 'filtered';
  /** The backend took the message, and any reply will come from outside the run, as a human agent's does. */
  readonly repliesLater?: boolean;
  /** What was thrown, or a `ChatFailure`. Its code decides whether a message or a decision can have arrived. */
  readonly error?: unknown;
}

/** One run of a thread that the page keeps. After its end, further reports are ignored. */
export interface Run extends DriverRequest {
  /** Reports that the backend has begun to answer, with its ID for the run if it has one. */
  readonly accept: (runId?: string) => void;
  /** Reports the end. The driver's `read` must already show all that the run wrote, and the SDK must be ready for a `write`. */
  readonly end: (outcome?: RunOutcome) => void;
}

/** A run that answers the thread as `after` and `prompt` make it. Whatever followed `after` is dropped, with its open requests. */
export interface Turn<Native> {
  readonly trigger: 'send' | 'retry' | 'edit';
  /** The messages that stay. After a retry they end with the user's message, or with a call that `upToCall` kept. */
  readonly after: readonly Native[];
  /** The user's new or edited message. An edited one keeps its ID. */
  readonly prompt?: Native;
  /** The message that is retried or edited. */
  readonly messageId?: string;
  /** Denials and answers that were held when the reader sent a new message. Write them into `after` if the protocol can. */
  readonly responses: readonly ReaderResponse[];
}

/** A message for the driver to put into its SDK's shape. */
export interface NewMessage {
  readonly id: string;
  readonly actor: ChatActor;
  readonly parts: readonly (TextPart | FilePart)[];
}

/** The wire of a backend whose thread lives in the page, and is sent with each run. */
export interface PageDriver<Native, State extends object = object, Extras extends object = object> extends Driver<
  Native,
  Extras
> {
  /** The SDK's messages. A record is changed in place only while a run writes it, and then `mutated` says so. */
  readonly read: () => Pick<RunState<Native>, 'mutated'> & {
    readonly messages: readonly Native[];
    readonly loading?: boolean;
  };
  /** The SDK's state besides the messages, as plain JSON. It is saved, and kept with each version. */
  readonly readState?: () => State;
  /** Replaces the SDK's messages, and its other state with what `readState` once gave. It is never called during a run. */
  readonly write: (messages: readonly Native[], state: State) => void;
  /** Brings back what JSON lost of a stored record, such as its dates. The same record must give the same result. */
  readonly revive?: (stored: Native) => Native;
  /** `edited` is the message that this one replaces, whose metadata should stay. */
  readonly toNative: (message: NewMessage, edited?: Native) => Native;
  /** Starts a run and reports through `run`. Throwing at once means that nothing was sent. A rejection ends the run. */
  readonly start: (turn: Turn<Native>, run: Run) => unknown;
  /**
   * Records the responses to all of a paused reply's requests and continues it, reporting as `start` does. After a run
   * whose outcome is unknown, it may be called again with responses that it has had before. With no responses, it continues
   * from the results that `withToolResult` has written.
   */
  readonly resume?: (responses: readonly ReaderResponse[], run: Run) => unknown;
  /** Gives a call its result from a browser tool, without changing `messages`. The `tools` option needs this and `resume`. */
  readonly withToolResult?: (messages: readonly Native[], result: ToolResult) => readonly Native[];
  /** No server will give an open call its result, so a call to a name that `tools` lacks gets an error. */
  readonly callsOnlyBrowserTools?: boolean;
  /** Ends the SDK's run, if aborting `run.signal` does not. Returns a promise if the SDK needs time to be ready for the next. */
  readonly stop?: () => unknown;
  /** The application owns the SDK's object, so its run goes on when the runtime is disposed of. */
  readonly outlivesRuntime?: boolean;
  /**
   * Cuts a turn's replies short after the step that holds this call and its result, so that a retry can go on from there.
   * Leave it out if the protocol cannot.
   */
  readonly upToCall?: (replies: readonly Native[], messageId: string, toolCallId: string) => readonly Native[];
  /**
   * Asks the server for a run that was cut. If it has one, the driver reports it through `host.beginRun` and resolves
   * with `true`. A rejection is tried again later. `signal` aborts when the reader does something else first.
   */
  readonly rejoin?: (signal: AbortSignal) => Promise<boolean>;
}

export interface PageHost<Native, Options, State> extends DriverHost<Options> {
  readonly threadId: string;
  /** Whether a run's `body` can give anything. If not, a driver need not wait for it. */
  readonly hasBody: () => boolean;
  /** What the thread opens with: the `saved` option's messages and state, if it was given. */
  readonly restored?: Partial<State> & { readonly messages: readonly Native[] };
  /**
   * Reports a run that the engine did not start, such as one that the application began on its own SDK object. Unless
   * `continuesReply` is false, how the thread's last reply ended is forgotten.
   */
  readonly beginRun: (options?: { readonly continuesReply?: boolean }) => Run;
  /** Reports a failure that belongs to no run, such as a history that could not be loaded. No reply is marked as failed. */
  readonly fail: (error: unknown) => void;
  /** Reports that the application has cleared its SDK's error, or replaced the messages that the failure was about. */
  readonly clearFailure: () => void;
  /** Whether any version of the thread has this message. A server's replay of its latest run may be of one that is not on show. */
  readonly hasMessage: (messageId: string) => boolean;
  /** What is known beside the messages. The engine saves it, and keeps it with each version. */
  readonly facts: () => Facts;
  /** Replaces the facts. It tells no view, so call `changed` afterwards. */
  readonly setFacts: (facts: Facts) => void;
  /** The `tools` option, for the driver to put where its protocol tells a model of tools. */
  readonly tools: () => readonly ToolDefinition[];
  /** What to tell the model about a call that has no result. It never says that a tool did not run if it may have. */
  readonly missingResult: (messageId: string, toolCallId: string, approval?: ToolApproval) => string;
}

/** What a server has said about its thread. */
export interface ServerState<Native> extends Pick<RunState<Native>, 'facts' | 'mutated'> {
  readonly messages: readonly Native[];
  readonly running: boolean;
  readonly runId?: string;
  /** Why the last run failed. */
  readonly failure?: ChatFailure;
  /** The user's message that Retry sends again after that failure. The default is their last one. */
  readonly failedPromptId?: string;
  /** Why the thread takes no more messages. */
  readonly closed?: string;
  /** There is paused work to stop, although nothing is running. */
  readonly paused?: boolean;
  /** The ID of the message that is being written, which a lost connection leaves unfinished. */
  readonly openMessageId?: string;
  /** By message ID, for a driver with `branches`. Keep its reference until it changes. */
  readonly versions?: ReadonlyMap<string, MessageVersions>;
}

/** A retry or an edit that the server has accepted. */
export interface StartedVersion {
  /** Resolves once there is a reply. If the run ends without one, the driver puts the thread back and rejects this. */
  readonly replied: Promise<void>;
}

/** For a server that keeps what a retry or an edit replaces. A command that rejects leaves the thread as it was. */
export interface ServerBranches {
  readonly retry: (messageId: string, request: DriverRequest) => Promise<StartedVersion>;
  readonly edit: (messageId: string, content: MessageContent, request: DriverRequest) => Promise<StartedVersion>;
  readonly select: (messageId: string, index: number) => Promise<void>;
  /** A retry goes on from the result of the turn's last approved tool. */
  readonly keepsToolResults?: boolean;
}

/** The wire of a backend that keeps the thread on its server. */
export interface ServerDriver<Native, Extras extends object = object> extends Driver<Native, Extras> {
  readonly read: () => ServerState<Native>;
  /** Loads the thread, calls `caughtUp` once `read` agrees with the server, and follows it until the connection ends. */
  readonly follow: (signal: AbortSignal, caughtUp: () => void) => Promise<void>;
  /** Whether the server may have more to say, so that the end of `follow` is a lost connection. The default is always. */
  readonly expectsMore?: () => boolean;
  /** For a server that says nothing between runs: whether its thread has moved on since `read`. It is asked before each turn. */
  readonly isBehind?: () => Promise<boolean>;
  /** For a server whose threads begin empty: starts one, and resolves with its ID. It is followed before the first `send`. */
  readonly createThread?: (request: DriverRequest) => Promise<string>;
  /** For a server that names a thread in its answer to the first message: finds it after that answer was lost, and calls `nameThread`. */
  readonly findThread?: (signal: AbortSignal) => Promise<void>;
  /** Resolves when the message is in `read`'s messages, and leaves nothing there if it rejects. */
  readonly send: (content: MessageContent, request: DriverRequest) => Promise<void>;
  /** `send` also works during a run, which goes on. A message that the agent has yet to read should have the status `queued`. */
  readonly steers?: boolean;
  /** Resolves when the server has taken the responses. They show as sent until `read` no longer has them pending. */
  readonly respond?: (responses: readonly ReaderResponse[], request: DriverRequest) => Promise<void>;
  /** The server takes each response by itself, also during a run. Otherwise it gets all of them at once, between runs. */
  readonly takesResponsesSingly?: boolean;
  readonly stop: () => Promise<void>;
  readonly branches?: ServerBranches;
  /** Puts a message from outside into `read`'s messages at once. Without this or `store`, it shows in this page only. */
  readonly append?: (message: OutsideMessage) => void;
  /** Stores a message from outside on the server, and starts no run. The record that has its ID then shows in its place. */
  readonly store?: (message: OutsideMessage, request: DriverRequest) => Promise<void>;
}

export interface ServerHost<Options> extends DriverHost<Options> {
  /** The server's ID for the thread, once it has one. */
  readonly threadId: () => string | undefined;
  /** Reports the ID that the server gave a new thread. The thread's identity in the page stays. */
  readonly nameThread: (threadId: string) => void;
  /** Reports that the application has put another thread, or an empty one, in its own SDK object. */
  readonly replaceThread: (threadId: string | undefined) => void;
  readonly link: Link;
  /** Resolves after the first change that makes `holds` true. */
  readonly until: (holds: () => unknown, signal: AbortSignal) => Promise<void>;
  /** Runs a send of the driver's own, such as one of structured data, with the status and checks of the `send` command. */
  readonly submit: (send: (request: DriverRequest) => Promise<void>) => Promise<void>;
}
