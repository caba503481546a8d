// Keeps the page's handlers away from input that the kit's elements use. The page sees only the outermost element as an
// event's target, so it cannot tell by itself that the reader is typing or scrolling inside.

import { isComposing } from './keys.js';

/** Keys that do nothing to a text field. */
const PAGE_KEY = /^(Tab|Escape|F\d+|Control|Meta|Alt|Shift)$/;
/** With Control or Command, these select, copy, paste, undo, move or submit. Any other is the page's shortcut. */
const EDITING_KEY = /^([acvxyz]|Arrow.+|Home|End|Backspace|Delete|Enter)$/i;

function isTyping(event: KeyboardEvent): boolean {
  const field = event.composedPath()[0] as Element;
  // The page can see a field that it has slotted in.
  if (field === event.target || !field.matches('input, textarea, select')) return false;
  const isShortcut = event.metaKey || (event.ctrlKey && !event.altKey);
  return isComposing(event) || (isShortcut ? EDITING_KEY.test(event.key) : !PAGE_KEY.test(event.key));
}

function stopUsedKey(event: KeyboardEvent): void {
  if ((event.key === 'Escape' && event.defaultPrevented) || isTyping(event)) event.stopPropagation();
}

/**
 * Some dialog libraries hear Escape in the capture phase, before any element can. This listener on the window is earlier
 * still. It marks the key as used for a control with `data-takes-escape`, and leaves it to the browser for a native dialog.
 */
function claimEscape(event: KeyboardEvent): void {
  if (event.key !== 'Escape') return;
  const taker = event.composedPath().find((node) => (node as Partial<Element>).matches?.('[data-takes-escape]')) as
    Element | undefined;
  if (taker?.localName === 'dialog') event.stopPropagation();
  else if (taker) event.preventDefault();
}

function scrolls(node: EventTarget): boolean {
  if (!(node instanceof Element)) return false;
  const overflows = node.scrollHeight > node.clientHeight || node.scrollWidth > node.clientWidth;
  return overflows && /auto|scroll/.test(getComputedStyle(node).overflow);
}

/** A dialog's scroll lock cancels every wheel and swipe in which it sees no box that scrolls. */
function stopUsedScroll(event: Event): void {
  const path = event.composedPath();
  if (path.slice(0, path.indexOf(event.target!)).some(scrolls)) event.stopPropagation();
}

/** For an element that the page placed. Listeners on the element itself still hear everything. */
export function keepInputFromPage(element: HTMLElement): void {
  for (const type of ['keydown', 'keypress', 'keyup'] as const) element.addEventListener(type, stopUsedKey);
  for (const type of ['wheel', 'touchmove']) element.addEventListener(type, stopUsedScroll, { passive: true });
  window.addEventListener('keydown', claimEscape, true);
}
