import type { ReactiveController, ReactiveElement } from 'lit';
import { isRecord } from '../../../runtime/equal.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { closestComposed } from '../../shared/base/tree.js';
import { StoredValues } from '../../shared/stored/stored-values.js';
import { controlsIn, isToggle, readFields, type Control } from './fields.js';

type Choices = Record<string, unknown>;

const optionsOf = (control: Control) => [...control.querySelectorAll('option')];

function isKeptChoice(control: Control): boolean {
  const isOff = closestComposed(control, '[autocomplete]')?.getAttribute('autocomplete') === 'off';
  return !isOff && (isToggle(control) || optionsOf(control).length > 0);
}

/** Returns `false` if the control does not offer the choice, as when its options are yet to come. */
function select(control: Control, choice: unknown): boolean {
  const options = optionsOf(control).filter(({ disabled }) => !disabled);
  if (Array.isArray(choice)) for (const option of options) option.selected = choice.includes(option.value);
  else if (!options.some(({ value }) => value === choice)) return false;
  else if (control.value === choice) return true;
  else control.value = choice as string;
  for (const type of ['input', 'change']) control.dispatchEvent(new Event(type, { bubbles: true }));
  return true;
}

/** A click is the one change of a checkbox that every framework's binding hears. */
function toggle(control: Control, choice: unknown): boolean {
  const isOn = choice === true || [choice].flat().includes(control.value);
  if (control.checked !== isOn && (isOn || control.type !== 'radio')) control.click();
  return true;
}

/** Keeps what the reader has chosen in the selects and switches of a composer's `tools` slot, such as the model. */
export class StoredChoices implements ReactiveController {
  /** By each control's name. A control that the reader never changed has none, and so follows the page's default. */
  private choices: Choices = {};
  /** The controls that have been given their choice, or were changed by the reader. */
  private settled = new WeakSet<Control>();
  private isShowing = false;
  private readonly values: StoredValues;
  private readonly observer = new MutationObserver(() => this.show());

  constructor(
    private readonly host: GhostElement,
    key: () => string | undefined,
  ) {
    this.values = new StoredValues(host, key);
    host.addController(this);
    host.addEventListener('change', this.handleChange);
    host.renderRoot.addEventListener('slotchange', () => this.show());
  }

  hostUpdated(): void {
    this.values.keep({
      threadId: '',
      name: 'choices',
      read: () => this.read(),
      restore: (stored) => this.restore(stored as Choices | undefined),
      isReadable: isRecord,
      wasSent: () => false,
    });
  }

  private get slot(): HTMLSlotElement | null {
    return this.host.renderRoot.querySelector('slot');
  }

  /** The page may have set a control since the reader did, so the values on screen count. */
  private read(): Choices | undefined {
    if (!Object.keys(this.choices).length) return undefined;
    const fields = readFields(this.slot) ?? {};
    const shown = controlsIn(this.slot).filter((control) => this.settled.has(control) && control.name in fields);
    return { ...this.choices, ...Object.fromEntries(shown.map(({ name }) => [name, fields[name]])) };
  }

  /** Once this tab has choices, those that are made in another tab leave them alone. */
  private restore(stored: Choices | undefined): void {
    if (stored && Object.keys(this.choices).length) return;
    this.choices = stored ?? {};
    this.settled = new WeakSet();
    this.show();
  }

  /** A control may be added, defined or filled with options later, so the slot is watched. */
  private show(): void {
    const { observer, slot } = this;
    observer.disconnect();
    if (!Object.keys(this.choices).length) return;
    for (const element of slot?.assignedElements({ flatten: true }) ?? [])
      observer.observe(element, { subtree: true, childList: true, attributes: true });
    for (const control of controlsIn(slot)) if (!this.settled.has(control)) void this.showIn(control);
  }

  private async showIn(control: Control): Promise<void> {
    if (control.localName.includes('-')) await customElements.whenDefined(control.localName);
    await (control as Partial<ReactiveElement>).updateComplete;
    const { choices, settled } = this;
    const isWaiting = Object.hasOwn(choices, control.name) && !settled.has(control);
    if (!isWaiting || !isKeptChoice(control) || control.matches(':disabled')) return;
    this.isShowing = true;
    if ((isToggle(control) ? toggle : select)(control, choices[control.name])) settled.add(control);
    this.isShowing = false;
  }

  private readonly handleChange = ({ target }: Event): void => {
    const { name } = target as Control;
    const controls = controlsIn(this.slot).filter((control) => control.name === name);
    if (this.isShowing || !name || !controls.includes(target as Control) || !isKeptChoice(target as Control)) return;
    for (const control of controls) this.settled.add(control);
    this.choices = { ...this.choices, [name]: readFields(this.slot)?.[name] };
    this.host.requestUpdate();
  };
}
