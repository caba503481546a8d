import type { ChatPart } from '../../../runtime/model/parts.js';

/** Gives each part a key that survives growth and the insertion of parts of other types. */
export function createKeys(): (part: ChatPart | undefined) => string {
  const seen = new Map<string, number>();
  return (part) => {
    const own = part?.type === 'tool' ? part.toolCallId : part?.type === 'input-request' ? part.requestId : part?.id;
    const name = `${part?.type ?? 'fault'}:${typeof own === 'string' ? own : ''}`;
    const count = seen.get(name) ?? 0;
    seen.set(name, count + 1);
    return `${name}:${count}`;
  };
}
