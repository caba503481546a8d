import { shareList } from '../../runtime/adapter/share.js';
import { isRecord } from '../../runtime/equal.js';
import { copyOf, PAYLOAD_DEPTH, type CopyOptions } from './copy.js';
import type { Reactivity } from './reactivity.js';

/** A reactive list is read in blocks. After a token the framework checks each block and one block's messages, and not every message. */
const BLOCK_SIZE = 32;

type List = readonly unknown[];

/** Gives an immutable copy of a list of messages. Call a mirror inside a computed value, which then depends on every message. */
export type Mirror = <Message>(messages: readonly Message[], streaming: boolean) => readonly Message[];

/** Turns a list that changes in place into immutable ones, in which unchanged messages and parts keep their references. */
export function createMirror({ computed, isReactive }: Reactivity): Mirror {
  const computedCopies = new WeakMap<object, () => unknown>();
  const blocksOf = new WeakMap<List, (() => List)[]>();
  const plainCopies = new WeakMap<object, unknown>();
  const forPayload: CopyOptions = { depth: PAYLOAD_DEPTH };
  const forMessage: CopyOptions = { payload: (value) => copyIfReactive(value, forPayload) };
  let lastCopy: List = [];
  /** The plain message that each entry of `lastCopy` was copied from. */
  let originals: List = [];

  /** The copy of a reactive object, made again only when the framework has seen it change. */
  function copyIfReactive(source: object, options: CopyOptions): unknown {
    let computedCopy = computedCopies.get(source);
    if (!computedCopy && isReactive(source)) {
      let copy: unknown;
      computedCopies.set(source, (computedCopy = computed(() => (copy = copyOf(source, copy, options)))));
    }
    return computedCopy?.();
  }

  function copyMessage(message: unknown, index: number): unknown {
    if (!isRecord(message)) return message;
    let copy = copyIfReactive(message, forMessage);
    if (!copy)
      plainCopies.set(message, (copy = copyOf(message, plainCopies.get(message) ?? lastCopy[index], forMessage)));
    return copy;
  }

  function createBlock(list: List, start: number): () => List {
    const messages = computed(() =>
      Array.from({ length: Math.min(BLOCK_SIZE, list.length - start) }, (_, offset) => list[start + offset]),
    );
    return computed(() => messages().map((message, offset) => copyMessage(message, start + offset)));
  }

  function readReactive(list: List): List {
    const blocks = blocksOf.get(list) ?? [];
    blocksOf.set(list, blocks);
    originals = [];
    const blockCopies: List[] = [];
    for (let index = 0, { length } = list; index * BLOCK_SIZE < length; index++)
      blockCopies.push((blocks[index] ??= createBlock(list, index * BLOCK_SIZE))());
    return ([] as List).concat(...blockCopies);
  }

  /** Nothing says what changed in a plain list. After a token only the reply is compared, and otherwise everything. */
  function readPlain(list: List, streaming: boolean): List {
    const replyAt = list.findLastIndex((message) => !isRecord(message) || message.status !== 'queued');
    const isToken = streaming && copyMessage(list[replyAt], replyAt) !== lastCopy[replyAt];
    const next = lastCopy.slice(0, list.length);
    const nextOriginals = originals.slice(0, list.length);
    for (let index = 0; index < list.length; index++) {
      const message = list[index];
      if (isToken && message && message === nextOriginals[index] && index !== replyAt) continue;
      next[index] = (isToken && plainCopies.get(message as object)) || copyMessage(message, index);
      nextOriginals[index] = plainCopies.has(message as object) ? message : undefined;
    }
    originals = nextOriginals;
    return next;
  }

  return <Message>(list: readonly Message[], streaming: boolean) => {
    // Messages that are no array are passed on, so that the runtime reports them.
    if (!Array.isArray(list)) return list;
    const next = isReactive(list) ? readReactive(list) : readPlain(list, streaming);
    // A token changes the last message, so the whole lists are compared only when that one is the same.
    lastCopy = next.at(-1) === lastCopy.at(-1) ? shareList(lastCopy, next) : next;
    return lastCopy as readonly Message[];
  };
}
