// What routes of AI SDK 4 and 5 send, and the client of version 7 does not expect.

import { isRecord } from '../../../runtime/equal.js';
import { RequestError } from '../shared/http.js';

/** Each line of version 4's stream is a one-character code, a colon and JSON, as in `0:"Hello"`. */
const VERSION_4_LINE = /^[\da-k]:["[{]/;
const VERSION_4 =
  'The route answered in the data stream format of AI SDK 4. Make it send a UI message stream, as versions 5 and later do.';

/** Makes a function to call with each piece of a body. It throws if the body begins as version 4's does. */
export function createVersion4Check(): (text: string) => void {
  let start = '';
  return (text) => {
    if (start.length < 3 && VERSION_4_LINE.test((start += text.slice(0, 3))))
      throw new RequestError('not-an-api', VERSION_4, 200);
  };
}

/** Version 5 can finish with the reason `unknown`. The SDK's own transport fails on that, when the reply is whole. */
export function isRefusedFinish(error: Error): boolean {
  const { value } = error as { value?: unknown };
  return isRecord(value) && value.type === 'finish' && value.finishReason === 'unknown';
}
