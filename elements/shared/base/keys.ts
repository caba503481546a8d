/** Safari ends a composition before the Enter that confirms it, and marks that key only with this code. */
const IME_KEY_CODE = 229;

export function isComposing(event: KeyboardEvent): boolean {
  return event.isComposing || event.keyCode === IME_KEY_CODE;
}

/** Enter submits, except with Shift, while composing, or on a touch keyboard, which has no other way to add a line. */
export function isSubmitKey(event: KeyboardEvent): boolean {
  if (event.key !== 'Enter' || event.shiftKey || event.altKey || isComposing(event)) return false;
  return event.ctrlKey || event.metaKey || !matchMedia('(hover: none) and (pointer: coarse)').matches;
}
