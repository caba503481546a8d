import { DISCONNECTED, errorOf, messageOf } from '../../../../runtime/adapter/failure.js';
import { usageOf } from '../../../../runtime/adapter/usage.js';
import { endingOfFinishReason } from '../../shared/finish-reasons.js';
import { responseError } from '../../shared/http.js';
import { DONE, parseEvent, streamEvents } from '../events.js';
import type { ReadStream } from '../types.js';
import { createOutputReader, type ResponseEvent } from './output.js';

/** Translates a streamed response, and throws if it ends before the server has finished. */
export const readResponse: ReadStream = async function* (response, { address, claimCallId }) {
  const output = createOutputReader(claimCallId);
  let hasBegun = false;
  for await (const raw of streamEvents(response)) {
    if (raw.data === DONE) break;
    const event: ResponseEvent = parseEvent(raw);
    if (!event.type?.startsWith('response.')) {
      if (hasBegun && event.type !== 'keepalive') yield { type: 'unknown', raw: event };
      continue;
    }
    hasBegun = true;
    yield* output.read(event);
    if (!/^response\.(completed|incomplete|failed)$/.test(event.type)) continue;

    const { status, error, incomplete_details: details, output: items, store, usage: report } = event.response ?? {};
    const reached = (name: string) => status === name || event.type === `response.${name}`;
    const usage = usageOf(report);
    if (usage) yield { type: 'usage', usage };
    if (reached('failed')) throw new Error(messageOf(error));
    yield* output.finish(items);
    const ending = endingOfFinishReason(details?.reason);
    if (ending) return ending;
    if (reached('incomplete')) throw new Error('The provider ended the reply early.');
    // A decision must be sent with the items of its response, so only a whole response asks for one.
    yield [...output.lastParts(), { type: 'private', data: output.recordOf(store !== false) } as const];
    return undefined;
  }
  throw hasBegun ? errorOf(DISCONNECTED) : responseError(address, { status: response.status });
};
