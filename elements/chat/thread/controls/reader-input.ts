// Reads what the reader's wheel, keys and pointer mean for the scroll position.
import { offsetWithin } from '../measure.js';
import type { Viewport } from '../viewport.js';

const UP_KEYS = new Set(['ArrowUp', 'PageUp', 'Home']);
/** These use the arrow keys, Home and End themselves. */
const TAKES_KEYS = 'input, textarea, select, audio, video, dialog, [contenteditable]';

function scrollUp(viewport: Viewport): void {
  if (viewport.scroller.top <= 0) return;
  viewport.scroller.release();
  // The scroll may have happened already, and then its event finds nothing new.
  viewport.schedule();
}

function goToStart(viewport: Viewport): void {
  const [first] = viewport.list.rows;
  if (first) viewport.goTo({ key: first.key, offset: -offsetWithin(viewport.elements.content, first.element) });
}

/** Stops following. The function that it returns follows again: from anywhere, or only if the end is still in view. */
function hold(viewport: Viewport): (fromAnywhere: boolean) => void {
  const { scroller } = viewport;
  const wasPinned = scroller.pinned;
  scroller.release();
  const { top } = scroller;
  return (fromAnywhere) => {
    if (!wasPinned) return;
    scroller.sync();
    if (fromAnywhere && Math.abs(scroller.top - top) < 1) viewport.goTo(undefined);
    else viewport.followIfAtEnd();
  };
}

/** Whether the event passed through such an element on its way to the viewport. */
function pathHas(event: Event, selector: string): boolean {
  const path = event.composedPath();
  return path
    .slice(0, path.indexOf(event.currentTarget!))
    .some((target) => target instanceof Element && target.matches(selector));
}

function handleKey(event: KeyboardEvent, viewport: Viewport): void {
  if (event.defaultPrevented || pathHas(event, TAKES_KEYS)) return;
  const { key, metaKey, shiftKey, altKey } = event;
  const toStart = key === 'Home' || (metaKey && key === 'ArrowUp');
  const toEnd = key === 'End' || (metaKey && key === 'ArrowDown');
  if ((toStart || toEnd) && !shiftKey && !altKey) {
    // The browser would aim at a position that changes as the rows on the way are drawn.
    event.preventDefault();
    if (toStart) goToStart(viewport);
    else viewport.goTo(undefined);
  } else if (UP_KEYS.has(key)) scrollUp(viewport);
}

/** Holds the view while the mouse button is down. After a plain click it catches up, and after a drag it stays with the selection. */
function holdDuringPress(press: MouseEvent, signal: AbortSignal, viewport: Viewport): void {
  const release = hold(viewport);
  const pressed = new AbortController();
  const options = { capture: true, signal: AbortSignal.any([signal, pressed.signal]) };
  const end = (event: MouseEvent) => {
    pressed.abort();
    const dragged = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 4;
    release(!dragged && press.detail < 2);
  };
  // A drag past the edge scrolls to the end, from where the view would otherwise follow again.
  document.addEventListener('selectionchange', () => hold(viewport), options);
  // A context menu or a native drag can swallow the release of the button.
  window.addEventListener('mousemove', (event) => event.buttons || end(event), options);
  window.addEventListener('mouseup', end, options);
}

export function listenToReader(viewport: Viewport, signal: AbortSignal): void {
  const box = viewport.elements.viewport;
  const options = { passive: true, signal };
  // Wheel and key events come before the scroll that they cause, which following the end for one more frame would cancel.
  const handleWheel = ({ deltaX, deltaY, ctrlKey }: WheelEvent) => {
    if (!ctrlKey && -deltaY > Math.abs(deltaX)) scrollUp(viewport);
  };
  // What the reader opens must stay where it was clicked. A notice is the exception: it is often last, and would open out of sight.
  const handleClick = (event: MouseEvent) => {
    if (!pathHas(event, '[aria-expanded], summary:not(.notice *)')) return;
    const release = hold(viewport);
    requestAnimationFrame(() => release(false));
  };
  box.addEventListener('wheel', handleWheel, { ...options, capture: true });
  box.addEventListener('keydown', (event) => handleKey(event, viewport), { signal });
  box.addEventListener('click', handleClick, { ...options, capture: true });
  box.addEventListener('mousedown', (event) => event.button || holdDuringPress(event, signal, viewport), options);
}
