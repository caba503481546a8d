// How a run ended on a chat that the application owns, whose stream Ghost does not see.

import { DISCONNECTED } from '../../../runtime/adapter/failure.js';
import type { RunOutcome } from '../../../runtime/conversation/driver.js';
import { responseError, unreachableError } from '../shared/http.js';
import { hasPart, isUnfinished } from './draft.js';
import type { AiSdkMessage } from './types.js';

/** How each engine's `fetch` words its TypeError. Any other one comes from the application's own callbacks. */
const NETWORK_ERROR =
  /^(failed to fetch|fetch failed|network ?error|load failed|the network connection|error in input stream|terminated)/i;

const SERVER = 'the server';

export interface RunProgress {
  /** The server had begun to answer. */
  readonly accepted: boolean;
  readonly wasOffline: boolean;
}

/** Gives the SDK's error the code by which the engine tells whether the request can have arrived. */
export function withCause(error: Error, { accepted, wasOffline }: RunProgress): unknown {
  if (error instanceof TypeError && NETWORK_ERROR.test(error.message))
    return accepted ? DISCONNECTED : unreachableError(SERVER, wasOffline);
  const { statusCode: status, responseBody: body } = error as { statusCode?: unknown; responseBody?: string };
  if (accepted || typeof status !== 'number') return error;
  return responseError(SERVER, { status, body, contentType: body?.trimStart().startsWith('<') ? 'text/html' : null });
}

/** The SDK takes any end of a stream for success, so a cut shows only in what the reply lacks. */
export function outcomeOfReply(reply: AiSdkMessage | undefined): RunOutcome {
  if (reply?.role !== 'assistant') return {};
  const lacksResult = hasPart(reply, ({ state, approval }) => state === 'approval-responded' && !approval?.isAutomatic);
  return isUnfinished(reply) || lacksResult ? { error: DISCONNECTED } : {};
}
