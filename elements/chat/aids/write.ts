import { insertAtCaret } from '../../shared/templates/text-box.js';
import type { DraftFiles } from '../attachments/draft-files.js';

/** The line breaks that make what follows `text` a paragraph of its own. */
export function paragraphGap(text: string): string {
  return !text || text.endsWith('\n\n') ? '' : text.endsWith('\n') ? '\n' : '\n\n';
}

/** Adds text to the end of a draft without taking focus. The draft may be that of a thread which is no longer on screen. */
export function append(draft: DraftFiles, text: string): void {
  draft.text += text;
  draft.set({});
}

/** Adds a paragraph to the end of the draft on screen, and leaves the caret after it. */
export function writeParagraph(input: HTMLTextAreaElement, text: string): void {
  input.focus();
  input.setSelectionRange(input.value.length, input.value.length);
  insertAtCaret(input, paragraphGap(input.value) + text);
  input.scrollTop = input.scrollHeight;
}
