// Keeps the page's shortcuts away from keys that the kit's elements use. The page sees only the outermost element as
// an event's target, so it cannot tell by itself that the reader is typing.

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

/** For an element that the page placed. Listeners on the element itself still hear every key. */
export function keepKeysFromPage(element: HTMLElement): void {
  for (const type of ['keydown', 'keypress', 'keyup'] as const) element.addEventListener(type, stopUsedKey);
  window.addEventListener('keydown', claimEscape, true);
}
