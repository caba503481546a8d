import type { ViewState } from '../../shared/controllers/view-state.js';
import type { MessageState } from '../message/state.js';
import type { RunFailureState } from './controls/run-failure.js';
import type { ScrollPlace } from './scroller.js';

/** What the reader has done in one thread. Its children are the states of its messages, by row key. */
export interface ThreadState extends RunFailureState {
  /** Where the reader was when they left the thread. */
  place: ScrollPlace;
}

/** The states of a thread's messages, by row key. */
export function messageStates(thread: ViewState<ThreadState>): [string, ViewState<MessageState>][] {
  return [...(thread.children as Map<string, ViewState<MessageState>>)];
}
