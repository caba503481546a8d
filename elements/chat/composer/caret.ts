import type { GhostElement } from '../../shared/base/ghost-element.js';
import type { Drafts } from './drafts.js';

/** Makes a change that may put text ahead of what is being typed, and keeps the caret at its place in that. */
export function keepingCaret(host: GhostElement, drafts: Drafts, change: () => void): void {
  const input = host.renderRoot.querySelector<HTMLTextAreaElement>('.card textarea')!;
  const { selectionStart, selectionEnd, value: typed } = input;
  change();
  const { text } = drafts.current;
  const added = text.length - typed.length;
  if (!added || !input.matches(':focus')) return;
  input.value = text;
  input.setSelectionRange(selectionStart + added, selectionEnd + added);
}
