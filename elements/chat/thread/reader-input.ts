// Reads what the reader's wheel, keys and pointer mean for the scroll position.

const UP_KEYS = new Set(['ArrowUp', 'PageUp', 'Home']);
/** These use the arrow keys, Home and End themselves. */
const TAKES_KEYS = 'input, textarea, select, audio, video, dialog, [contenteditable]';

export interface ReaderIntents {
  scrollUp(): void;
  /** Holds the view still. The function that it returns ends that, and is told whether the view may move to catch up. */
  hold(): (mayCatchUp: boolean) => void;
  goToStart(): void;
  goToEnd(): void;
}

/** Whether the event passed through such an element on its way to the viewport. */
function pathHas(event: Event, selector: string): boolean {
  const path = event.composedPath();
  return path
    .slice(0, path.indexOf(event.currentTarget!))
    .some((target) => target instanceof Element && target.matches(selector));
}

function handleKey(event: KeyboardEvent, intents: ReaderIntents): void {
  if (event.defaultPrevented || pathHas(event, TAKES_KEYS)) return;
  const { key, metaKey, shiftKey, altKey } = event;
  const toStart = key === 'Home' || (metaKey && key === 'ArrowUp');
  const toEnd = key === 'End' || (metaKey && key === 'ArrowDown');
  if ((toStart || toEnd) && !shiftKey && !altKey) {
    // The browser would aim at a position that changes as the rows on the way are drawn.
    event.preventDefault();
    if (toStart) intents.goToStart();
    else intents.goToEnd();
  } else if (UP_KEYS.has(key)) intents.scrollUp();
}

/** Holds the view while the mouse button is down. After a plain click it catches up, and after a drag it stays with the selection. */
function holdDuringPress(press: MouseEvent, signal: AbortSignal, intents: ReaderIntents): void {
  const release = intents.hold();
  const pressed = new AbortController();
  const options = { capture: true, signal: AbortSignal.any([signal, pressed.signal]) };
  const end = (event: MouseEvent) => {
    pressed.abort();
    const dragged = Math.hypot(event.clientX - press.clientX, event.clientY - press.clientY) > 4;
    release(!dragged && press.detail < 2);
  };
  // A drag past the edge scrolls to the end, from where the view would otherwise follow again.
  document.addEventListener('selectionchange', () => intents.hold(), options);
  // A context menu or a native drag can swallow the release of the button.
  window.addEventListener('mousemove', (event) => event.buttons || end(event), options);
  window.addEventListener('mouseup', end, options);
}

export function listenToReader(viewport: HTMLElement, signal: AbortSignal, intents: ReaderIntents): void {
  const options = { passive: true, signal };
  // Wheel and key events come before the scroll that they cause, which following the end for one more frame would cancel.
  const handleWheel = ({ deltaX, deltaY, ctrlKey }: WheelEvent) => {
    if (!ctrlKey && -deltaY > Math.abs(deltaX)) intents.scrollUp();
  };
  // What the reader opens must stay where it was clicked. A notice is the exception: it is often last, and would open out of sight.
  const handleClick = (event: MouseEvent) => {
    if (!pathHas(event, '[aria-expanded], summary:not(.notice *)')) return;
    const release = intents.hold();
    requestAnimationFrame(() => release(false));
  };
  viewport.addEventListener('wheel', handleWheel, { ...options, capture: true });
  viewport.addEventListener('keydown', (event) => handleKey(event, intents), { signal });
  viewport.addEventListener('click', handleClick, { ...options, capture: true });
  viewport.addEventListener('mousedown', (event) => event.button || holdDuringPress(event, signal, intents), options);
}
