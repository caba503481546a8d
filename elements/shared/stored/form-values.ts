import { deepEqual } from '../../../runtime/equal.js';
import { emit } from '../base/events.js';
import type { ViewState } from '../controllers/view-state.js';
import { StoredValue } from './stored-value.js';
import { showFailure } from './stored-values.js';

/** The fields of a view state that hold the reader's typing. */
export interface Form<Fields extends object> {
  readonly state: ViewState<Fields>;
  readonly threadId: string | undefined;
  /** All that the reader is asked, as JSON data. What was typed comes back only for the same request at the same place. */
  readonly request: unknown;
  /** The reader can still type here. Once that has ended, what was stored is deleted. */
  readonly isOpen: boolean;
  /** Picks what may be stored, or `undefined` if there is nothing. */
  pick(fields: Readonly<Partial<Fields>>): Partial<Fields> | undefined;
  /** Shows what `pick` once gave. `undefined` empties the form. */
  restore(state: ViewState<Fields>, picked: Partial<Fields> | undefined): void;
}

const doNothing = () => undefined;

/** The stored value of one view state. Like the state, it outlives the elements that draw it. */
class FormValue {
  readonly stored: StoredValue<object>;
  readonly unsubscribe: () => void;
  /** How many elements draw the state now. */
  users = 0;
  private hasFailed = false;

  constructor(
    readonly key: string,
    public form: Form<object>,
    public host: WeakRef<Element>,
  ) {
    const { state, threadId = '', request } = form;
    const source = {
      read: () => (this.form.isOpen ? this.form.pick(state.value) : undefined),
      restore: (picked: object | undefined) => this.form.restore(state, picked),
      wasSent: () => !this.form.isOpen,
    };
    const name = `form:${digest(JSON.stringify([pathOf(state), request]))}`;
    this.stored = new StoredValue({ key, threadId, name }, source, this.handleOutcome);
    this.unsubscribe = state.subscribe(() => this.stored.save());
  }

  /** Once no element draws the state, nothing calls the form's functions, which would keep their element in memory. */
  release(): void {
    if (--this.users) return;
    this.stored.close();
    this.form = { ...this.form, pick: doNothing, restore: doNothing };
  }

  close(): void {
    this.stored.save();
    this.stored.close();
    this.unsubscribe();
  }

  private readonly handleOutcome = (error?: unknown): void => {
    const host = this.host.deref();
    const isNewFailure = !!error && !this.hasFailed;
    this.hasFailed = !!error;
    if (!isNewFailure) return;
    if (host) emit(host, 'ghost-error', { error });
    showFailure(this.key);
  };
}

const pathOf = (state?: ViewState): unknown[] => (state ? [...pathOf(state.parent), state.key] : []);

/**
 * Stands for a text that must not be stored itself, since a call's arguments can hold secrets. It is two 32-bit
 * multiplicative hashes, because `crypto.subtle` is missing from pages served over plain HTTP.
 */
function digest(text: string): string {
  const hashes = [0x01000193, 0x5bd1e995].map((factor) => {
    let hash = 0x811c9dc5;
    for (let index = 0; index < text.length; index++) {
      hash = Math.imul(hash ^ text.charCodeAt(index), factor);
      hash ^= hash >>> 15;
    }
    return (hash >>> 0).toString(36);
  });
  return [text.length, ...hashes].join('-');
}

const values = new WeakMap<ViewState, FormValue>();

/** Keeps a form until the returned function is called. Call it again after each update, before that of the last one. */
export function keepForm<Fields extends object>(host: Element, key: string | undefined, typed: Form<Fields>) {
  const form = typed as unknown as Form<object>;
  const { state } = form;
  const last = values.get(state);
  if (last && (last.key !== key || last.form.threadId !== form.threadId)) {
    values.delete(state);
    last.close();
    form.restore(state, undefined);
  } else if (last && !deepEqual(last.form.request, form.request)) {
    values.delete(state);
    last.form = { ...last.form, isOpen: false };
    last.close();
  }
  if (!key || !(form.isOpen || values.has(state))) return undefined;

  const value = values.get(state) ?? new FormValue(key, form, new WeakRef(host));
  values.set(state, Object.assign(value, { form, host: new WeakRef(host) }));
  value.users++;
  value.stored.open();
  value.stored.save();
  return () => value.release();
}
