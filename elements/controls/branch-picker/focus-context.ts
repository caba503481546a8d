import { createContext } from '@lit/context';

/**
 * The last step that the reader took with a picker. Another version is usually another message, so the picker that had
 * focus is replaced, and its successor takes focus from this record. Each thread provides one.
 */
export interface PickerFocus {
  lastStep?: { picker: WeakRef<Element>; part: string; index: number };
  /** Whether the thread holds focus on its viewport, as it does when the focused control goes. */
  isFocusParked(): boolean;
}

export const pickerFocusContext = createContext<PickerFocus>(Symbol.for('ghost-ui.picker-focus'));
