import type { GuardedChatController } from '../../../runtime/model/snapshot.js';
import type { CommandState } from '../../shared/controllers/commands.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { MessageState } from '../message/state.js';
import type { ScrollPlace } from './scroller.js';

/** What the reader has done in one thread. Its children are the states of its messages, by row key. */
export interface ThreadState extends CommandState {
  /** Where the reader was when they left the thread. */
  place: ScrollPlace;
  /** The controller under which Retry or Reconnect failed. `failure` shows for as long as the owner's state stays that one. */
  failedUnder: GuardedChatController;
  /** The controller under which the reader was asked to confirm Retry. The question goes when the owner's state changes. */
  confirmingUnder: GuardedChatController;
}

/** The states of a thread's messages, by row key. */
export function messageStates(thread: ViewState<ThreadState>): [string, ViewState<MessageState>][] {
  return [...(thread.children as Map<string, ViewState<MessageState>>)];
}
