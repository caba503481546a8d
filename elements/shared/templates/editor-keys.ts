import { isComposing, isSubmitKey } from '../base/keys.js';

/** The keys of a box that edits a message. `handleEscape` goes around the box and its buttons, and `onKeydown` on the text. */
export function editorKeys(cancel: () => void, save: () => unknown) {
  return {
    handleEscape: (event: KeyboardEvent) => {
      if (event.key !== 'Escape' || isComposing(event)) return;
      // A dialog around the chat would close on the same key.
      event.preventDefault();
      event.stopPropagation();
      cancel();
    },
    onKeydown: (event: KeyboardEvent) => {
      if (!isSubmitKey(event)) return;
      event.preventDefault();
      save();
    },
  };
}
