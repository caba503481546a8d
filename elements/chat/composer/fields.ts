import type { ComposerSubmission } from '../../../runtime/model/commands.js';

/** What native controls, the kit's own and those of other libraries have in common. */
export type Control = HTMLInputElement & Partial<Pick<HTMLSelectElement, 'selectedOptions'>>;

/** Every element in a slot, at any depth. Any of them may be a control. */
export function controlsIn(slot?: HTMLSlotElement | null): Control[] {
  return (slot?.assignedElements({ flatten: true }) ?? []).flatMap((element) => [
    element,
    ...element.querySelectorAll('*'),
  ]) as Control[];
}

/** Of the native inputs, only checkboxes and radio buttons mean anything by `checked`. */
export function isToggle({ localName, type, checked }: Control): boolean {
  return localName === 'input' ? type === 'checkbox' || type === 'radio' : checked !== undefined;
}

/** The values of the named controls in a slot, or `undefined` if it has none. */
export function readFields(slot?: HTMLSlotElement | null): ComposerSubmission['fields'] {
  const fields = new Map<string, unknown>();
  for (const control of controlsIn(slot)) {
    const { name, type, value, checked, selectedOptions } = control;
    const isField = name && value !== undefined && !/submit|button|reset|file/.test(type);
    if (!isField || control.matches(':disabled')) continue;
    if (!isToggle(control)) {
      fields.set(name, type === 'select-multiple' ? [...selectedOptions!].map((option) => option.value) : value);
    } else if (type === 'radio') {
      if (checked) fields.set(name, value);
    } else if (!value || value === 'on') fields.set(name, checked);
    else fields.set(name, [fields.get(name) ?? [], checked ? value : []].flat());
  }
  return fields.size ? Object.fromEntries(fields) : undefined;
}
