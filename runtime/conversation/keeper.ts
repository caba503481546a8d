// The seam inside the engine. A keeper runs the turns of a thread in the way that suits who keeps it: the page or a server.

import type { RunState } from '../adapter/projector.js';
import type { ChatController, ChatFailure } from '../model/commands.js';
import type { ChatMessage, MessageVersions } from '../model/message.js';
import type { ChatIdentity } from '../model/snapshot.js';
import type { Driver, DriverHost, MessageContent, ReaderResponse } from './driver.js';
import type { KeptFacts, ThreadFacts } from './kept.js';
import type { OutsideMessage } from './outside.js';
import type { Responses } from './responses.js';

export interface KeeperState<Native> extends Pick<RunState<Native>, 'mutated'> {
  readonly identity: ChatIdentity;
  readonly natives: readonly Native[];
  readonly facts: ThreadFacts<Native>;
  readonly versions?: ReadonlyMap<string, MessageVersions>;
  /** A run is under way, or a command that starts one is on its way. */
  readonly busy: boolean;
  /** The backend is writing the reply. */
  readonly running: boolean;
  readonly paused?: boolean;
  readonly failure?: ChatFailure;
  readonly loading?: boolean;
  /** A turn cannot start while the thread is loading. Otherwise it waits for that by itself. */
  readonly startsAfterLoading?: boolean;
  readonly reconnecting?: boolean;
  readonly closed?: string;
}

export interface Keeper<Native, Extras> {
  readonly driver: Driver<Native>;
  readonly extras: Extras;
  readonly retryTarget: 'latest' | 'message';
  readonly keepsToolResults: boolean;
  readonly takesResponsesSingly: boolean;
  /** Called once the engine is whole, which is when the keeper may first read its messages. */
  readonly open: () => void;
  readonly read: () => KeeperState<Native>;
  /** The commands that exist only for some backends, or only in some states. */
  readonly commands: () => Pick<
    ChatController,
    'retry' | 'editAndResubmit' | 'selectVersion' | 'reconnect' | 'sendAgain'
  >;
  readonly send: (content: MessageContent) => Promise<void>;
  /** Gives a message to the run that is under way, for a backend that takes one. */
  readonly steer?: (content: MessageContent) => Promise<void>;
  readonly stop: () => unknown;
  readonly deliver: (responses: readonly ReaderResponse[]) => Promise<void>;
  readonly append: (messages: readonly OutsideMessage[]) => void;
  /** For a thread whose other versions are in the page. */
  readonly isInAnyVersion?: (messageId: string) => boolean;
  /** The last reply broke off and can still be continued, which a message after it would rule out. */
  readonly replyMayGoOn?: () => boolean;
  /** Shows a failure that no command can reject with. */
  readonly fail: (error: unknown) => void;
  /** For a thread that has a saved form: keeps more facts about a message in it. */
  readonly addFacts?: (messageId: string, facts: KeptFacts<Native>) => void;
}

/** What a keeper gets from the conversation around it. */
export interface KeeperHost<Options> extends DriverHost<Options> {
  readonly subscribe: (listener: () => void) => () => void;
  /** The projection of the keeper's state, without unconfirmed responses. */
  readonly messages: () => readonly ChatMessage[];
  /** Makes the next `messages` fresh, and tells no view. */
  readonly invalidate: () => void;
  readonly hasOpenRequest: () => boolean;
  readonly responses: Responses;
  readonly body: (threadId: string) => Promise<object | undefined>;
  readonly hasBody: () => boolean;
  readonly appended: () => readonly OutsideMessage[];
  readonly setAppended: (messages: readonly OutsideMessage[]) => void;
}

export type CreateKeeper<Native, Options, Extras> = (host: KeeperHost<Options>) => Keeper<Native, Extras>;
