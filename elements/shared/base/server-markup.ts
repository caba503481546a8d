import { deepQuery } from './tree.js';

/** Notes what the reader typed in a server's markup, and returns the function that repeats it on the live markup. */
export function carryOverTyping(root: ShadowRoot): () => void {
  const typedIn = deepQuery<HTMLTextAreaElement>(root, 'textarea');
  const text = typedIn?.value;
  const hadFocus = typedIn?.matches(':focus');
  return () => {
    const live = deepQuery<HTMLTextAreaElement>(root, 'textarea');
    if (live && text) {
      live.value = text;
      live.dispatchEvent(new Event('input'));
    }
    if (hadFocus) live?.focus({ preventScroll: true });
  };
}
