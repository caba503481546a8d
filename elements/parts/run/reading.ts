import type { GhostElement } from '../../shared/base/ghost-element.js';
import { closestComposed } from '../../shared/base/tree.js';

/** For each thread, a function that tells whether its reader has scrolled away from the end. */
export const scrolledAway = new WeakMap<Element, () => boolean>();

/** Whether the reader is visibly reading a message's parts: they have scrolled to them, selected text or focused a link. */
export function isBeingRead(parts: GhostElement): boolean {
  const root = parts.shadowRoot!;
  if (root.activeElement?.localName === 'ghost-markdown') return true;
  const thread = closestComposed(parts, 'ghost-thread');
  if (thread && scrolledAway.get(thread)?.()) {
    if (parts.getBoundingClientRect().top < thread.getBoundingClientRect().bottom) return true;
  }
  const range = getSelection()?.getComposedRanges?.({ shadowRoots: [root] })[0];
  return !!range && !range.collapsed && [range.startContainer, range.endContainer].some((end) => root.contains(end));
}
