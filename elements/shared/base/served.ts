import { deepQuery } from './tree.js';

/** Notes what the reader did to a server's markup, and returns the function that repeats it on the live markup. */
export function carryOver(root: ShadowRoot): () => void {
  const served = deepQuery<HTMLTextAreaElement>(root, 'textarea');
  const text = served?.value;
  const hadFocus = served?.matches(':focus');
  return () => {
    const live = deepQuery<HTMLTextAreaElement>(root, 'textarea');
    if (live && text) {
      live.value = text;
      live.dispatchEvent(new Event('input'));
    }
    if (hadFocus) live?.focus({ preventScroll: true });
  };
}
