import type { ComposerSubmission } from '../../../runtime/model/commands.js';

/** What native controls, the kit's own and those of other libraries have in common. */
type Control = HTMLInputElement & Partial<Pick<HTMLSelectElement, 'selectedOptions'>>;

/** The values of the named controls in a slot, or `undefined` if it has none. */
export function readFields(slot?: HTMLSlotElement | null): ComposerSubmission['fields'] {
  const controls = (slot?.assignedElements({ flatten: true }) ?? []).flatMap((element) => [
    element,
    ...element.querySelectorAll('*'),
  ]) as Control[];
  const fields = new Map<string, unknown>();
  for (const control of controls) {
    const { name, type, value, checked, selectedOptions } = control;
    const isField = name && value !== undefined && !/submit|button|reset|file/.test(type);
    if (!isField || control.matches(':disabled')) continue;
    // Of the native inputs, only these two types mean anything by `checked`.
    const isToggle = control.localName === 'input' ? type === 'checkbox' || type === 'radio' : checked !== undefined;
    if (!isToggle) {
      fields.set(name, type === 'select-multiple' ? [...selectedOptions!].map((option) => option.value) : value);
    } else if (type === 'radio') {
      if (checked) fields.set(name, value);
    } else if (!value || value === 'on') fields.set(name, checked);
    else fields.set(name, [fields.get(name) ?? [], checked ? value : []].flat());
  }
  return fields.size ? Object.fromEntries(fields) : undefined;
}
