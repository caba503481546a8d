import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { partsOf } from '../../../runtime/transcript.js';
import { isPlainText } from './text-blocks.js';

/**
 * The text of the last part, if nothing else tells `next` from `previous` and neither text is empty. Such a change
 * concerns one `<ghost-markdown>`, so the elements around it hand it on without rendering.
 */
export function textAfterToken(previous: unknown, next: ChatMessage | undefined): string | undefined {
  const before = partsOf(previous as ChatMessage);
  const parts = partsOf(next);
  const last = parts.length - 1;
  const was = before[last]!;
  const is = parts[last]!;
  if (before.length !== parts.length || was === is || !isPlainText(was) || !isPlainText(is)) return undefined;
  for (let index = 0; index < last; index++) if (before[index] !== parts[index]) return undefined;
  const isToken = was.text && was.id === is.id && shallowEqual({ ...(previous as ChatMessage), parts }, next);
  return (isToken && is.text) || undefined;
}
