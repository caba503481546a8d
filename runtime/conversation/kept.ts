// What the engine keeps because no SDK does. All of it is immutable, and hangs on the ID of the message that it is about.

import type { MessageFacts } from '../adapter/facts.js';
import type { ChatFailure } from '../model/commands.js';
import type { ResponseStage } from '../model/parts.js';
import type { ReaderResponse } from './driver.js';

/** A response that the backend has not confirmed. */
export type UnconfirmedResponse = ReaderResponse & {
  readonly stage: ResponseStage;
  readonly repeatable?: boolean;
  readonly alreadyDecided?: boolean;
};

/** The versions of what a thread has from one place on. */
export interface Fork<Native> {
  /** The position of the version that is in the thread now. */
  readonly shown: number;
  /** The other versions, oldest first. */
  readonly others: readonly Thread<Native>[];
}

export interface KeptFacts<Native> extends MessageFacts {
  /** The responses to this message's requests whose outcome is unknown. */
  readonly unknown?: readonly UnconfirmedResponse[];
  /** The IDs of the calls that the browser has begun to run, or that the reader has answered. */
  readonly handledCalls?: readonly string[];
  /** How long the backend worked on the run that begins with this message. */
  readonly workedMs?: number;
  /** The versions that begin with this message, which edits made. */
  readonly edits?: Fork<Native>;
  /** The versions of what follows this message, which retries made. */
  readonly replies?: Fork<Native>;
}

export type ThreadFacts<Native> = ReadonlyMap<string, KeptFacts<Native>>;

/** A whole thread, or the end of one that is kept as a version. */
export interface Thread<Native> {
  readonly messages: readonly Native[];
  readonly facts: ThreadFacts<Native>;
  /** Why its last run ended badly. */
  readonly failure?: ChatFailure;
  /** What the driver's `readState` gave. */
  readonly state: object;
}
