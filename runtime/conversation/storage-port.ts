// What the engine offers to the code that stores its thread. That code is loaded only by a page that stores threads.

import type { ReaderResponse } from './driver.js';
import type { OutsideMessage } from './outside.js';
import type { SavedThread } from './saved.js';

/** A thread as it is at one moment, which may be during a run. */
export interface LiveThread<Native = unknown> {
  readonly saved: SavedThread<Native>;
  readonly run?: {
    /** The backend has begun to answer. */
    readonly accepted: boolean;
    /** The responses that it has not confirmed. */
    readonly sent: readonly ReaderResponse[];
  };
}

export interface PagePort<Native = unknown> {
  readonly threadId: string;
  /** A message that has not changed keeps its reference. */
  readonly capture: () => LiveThread<Native>;
  /** Whether this page has a run under way. */
  readonly isBusy: () => boolean;
  /** While this is true no turn starts, and messages from outside wait. */
  readonly setLoading: (loading: boolean) => void;
  /** Puts a thread in place of this one, between runs. Its run shows as under way if `goesOn`, and otherwise as cut off. */
  readonly replace: (thread: LiveThread<Native>, goesOn: boolean) => void;
  /** A decision is sent, and a browser tool is run, only once `guard` has resolved. */
  readonly setGuard: (guard: () => Promise<void>) => void;
  readonly idOf: (native: Native) => string | undefined;
  readonly isPrompt: (native: Native) => boolean;
}

/** The member under which a runtime has its `PagePort`, if its thread lives in the page. */
export const PAGE_PORT = Symbol.for('ghost-ui.page-port');

/** An appended message that the thread's server has no place for. */
export interface PlacedMessage {
  readonly message: OutsideMessage;
  /** The IDs of the server's records before it, oldest first. It shows after the last one that the server still has. */
  readonly after: readonly string[];
}

export interface AppendedPort {
  readonly capture: () => readonly PlacedMessage[];
  /** Shows the stored messages, in their order. One that `isOwn` names keeps the place that it has in this page. */
  readonly restore: (stored: readonly PlacedMessage[], isOwn: (messageId: string) => boolean) => void;
}

/** The member under which a runtime has its `AppendedPort`, if its server does not store appended messages. */
export const APPENDED_PORT = Symbol.for('ghost-ui.appended-port');
