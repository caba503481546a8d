import type { ChatPart } from '../../../runtime/model/parts.js';

/** What a part's key begins with. A count of the earlier parts with this name follows. */
export function keyNameOf(part: ChatPart | undefined): string {
  const own = part?.type === 'tool' ? part.toolCallId : part?.type === 'input-request' ? part.requestId : part?.id;
  return `${part?.type ?? 'fault'}:${typeof own === 'string' ? own : ''}`;
}

/** A key that survives growth and the insertion of parts of other types. `counts` has the keys given so far, by name. */
export function nextKey(counts: Map<string, number>, name: string): string {
  const count = counts.get(name) ?? 0;
  counts.set(name, count + 1);
  return `${name}:${count}`;
}
