// How a run ended. The client says so only through its state.

import type { UIMessage } from '@tanstack/ai-client';
import { DISCONNECTED } from '../../../runtime/adapter/failure.js';
import type { Run, RunOutcome } from '../../../runtime/conversation/driver.js';
import { ChatRuntimeError } from '../../../runtime/error.js';
import { repliesIn } from '../shared/ag-ui-wire/dialect.js';
import { outcomeOfFinish } from '../shared/ag-ui-wire/events.js';
import { endingOfFinishReason } from '../shared/finish-reasons.js';
import { causeOf } from './failures.js';
import { reportOf } from './projection.js';
import type { TanStackBinding } from './types.js';

export interface ClientRun {
  readonly run: Run;
  /** The client's state when the run was started or first seen. */
  readonly before: TanStackBinding;
  /** The server's ID for it, if it is the replay of an earlier one. */
  rejoinedId?: string;
  wasBusy?: boolean;
  accepted?: boolean;
  /** From the event that finished the run, which a run without a message has no other place for. */
  finishReason?: unknown;
}

/** The model that the client names when it makes up the finish of a stream that had none. */
const MADE_UP_FINISH = 'connect-wrapper';

export function outcomeOf(
  state: TanStackBinding,
  messages: readonly UIMessage[],
  { before, wasBusy, accepted, finishReason }: ClientRun,
): RunOutcome {
  if (!wasBusy && state.interruptErrors.length > before.interruptErrors.length && state.error === before.error) {
    return {
      error: new ChatRuntimeError('invalid', "The answer does not fit the request's schema. Check it and try again."),
    };
  }
  if (state.error) {
    const error = causeOf(state.error);
    // Some providers' adapters report the length limit as an error.
    const ending = endingOfFinishReason(error.code);
    return ending ? { ending } : { error };
  }
  // A run that ends by itself gives up its ID before it stops loading. One that is stopped does not.
  if (state.runId) return { ending: 'stopped' };
  const report = reportOf(repliesIn(messages).findLast(({ role }) => role === 'assistant'));
  if (accepted && report.model === MADE_UP_FINISH) return { error: DISCONNECTED };
  return outcomeOfFinish(finishReason ?? report.finishReason);
}
