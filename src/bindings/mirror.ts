import { shareList } from '../../runtime/adapter/share.js';
import { isRecord } from '../../runtime/equal.js';
import { copyOf, PAYLOAD_DEPTH, type CopyOptions } from './copy.js';
import type { Reactivity } from './reactivity.js';

/** A token makes the framework check each block, and each message of one block, instead of every message. */
const BLOCK = 32;

type List = readonly unknown[];

/** Call it inside a computed value, which then depends on every message. */
export type Mirror = <Message>(messages: readonly Message[], streaming: boolean) => readonly Message[];

/** Turns a list that changes in place into immutable ones, in which unchanged messages and parts keep their references. */
export function createMirror({ computed, isReactive }: Reactivity): Mirror {
  const cells = new WeakMap<object, () => unknown>();
  const blocksOf = new WeakMap<List, (() => List)[]>();
  const copies = new WeakMap<object, unknown>();
  const forPayload: CopyOptions = { depth: PAYLOAD_DEPTH };
  const forMessage: CopyOptions = { payload: (value) => tracked(value, forPayload) };
  let last: List = [];
  /** The plain message that each entry of `last` was copied from. */
  let originals: List = [];

  /** The copy of a reactive object, made again only when the framework has seen it change. */
  function tracked(source: object, options: CopyOptions): unknown {
    let cell = cells.get(source);
    if (!cell && isReactive(source)) {
      let copy: unknown;
      cells.set(source, (cell = computed(() => (copy = copyOf(source, copy, options)))));
    }
    return cell?.();
  }

  function copyMessage(message: unknown, index: number): unknown {
    if (!isRecord(message)) return message;
    let copy = tracked(message, forMessage);
    if (!copy) copies.set(message, (copy = copyOf(message, copies.get(message) ?? last[index], forMessage)));
    return copy;
  }

  function createBlock(list: List, start: number): () => List {
    const messages = computed(() =>
      Array.from({ length: Math.min(BLOCK, list.length - start) }, (_, offset) => list[start + offset]),
    );
    return computed(() => messages().map((message, offset) => copyMessage(message, start + offset)));
  }

  function readReactive(list: List): List {
    const blocks = blocksOf.get(list) ?? [];
    blocksOf.set(list, blocks);
    originals = [];
    const read: List[] = [];
    for (let index = 0, { length } = list; index * BLOCK < length; index++)
      read.push((blocks[index] ??= createBlock(list, index * BLOCK))());
    return ([] as List).concat(...read);
  }

  /** Nothing says what changed in a plain list. After a token only the reply is compared, and otherwise everything. */
  function readPlain(list: List, streaming: boolean): List {
    const replyAt = list.findLastIndex((message) => !isRecord(message) || message.status !== 'queued');
    const isToken = streaming && copyMessage(list[replyAt], replyAt) !== last[replyAt];
    const next = last.slice(0, list.length);
    const read = originals.slice(0, list.length);
    for (let index = 0; index < list.length; index++) {
      const message = list[index];
      if (isToken && message && message === read[index] && index !== replyAt) continue;
      next[index] = (isToken && copies.get(message as object)) || copyMessage(message, index);
      read[index] = copies.has(message as object) ? message : undefined;
    }
    originals = read;
    return next;
  }

  return <Message>(list: readonly Message[], streaming: boolean) => {
    // The runtime names what is wrong with anything else.
    if (!Array.isArray(list)) return list;
    const next = isReactive(list) ? readReactive(list) : readPlain(list, streaming);
    // A token changes the end, so look there first.
    last = next.at(-1) === last.at(-1) ? shareList(last, next) : next;
    return last as readonly Message[];
  };
}
