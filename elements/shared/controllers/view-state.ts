import { createContext } from '@lit/context';
import type { ReactiveController } from 'lit';
import { createEmitter } from '../../../runtime/emitter.js';
import type { GhostElement } from '../base/ghost-element.js';
import { InheritedValue } from './context-value.js';

let stateCount = 0;

/**
 * What the reader has done with one view: opened it, typed in it, decided it. States form a tree, thread → message →
 * part, which outlives the elements: those come and go as the reader scrolls or switches threads.
 */
export class ViewState<Fields extends object = object> {
  /** Tells states apart in a key. */
  readonly id = ++stateCount;
  readonly children = new Map<string, ViewState>();
  /** Replaced by each `set`. */
  value: Readonly<Partial<Fields>> = {} as Partial<Fields>;

  private readonly changes = createEmitter();
  /** Calls its listener when this state, or one below it, is set. */
  readonly subscribe = this.changes.subscribe;

  /** `key` names this state within its parent's. */
  constructor(
    readonly parent?: ViewState,
    readonly key?: string,
  ) {}

  set(change: Partial<Fields>): void {
    this.value = { ...this.value, ...change };
    this.notify();
  }

  /** The state under `key`, which is created on first use. */
  child<ChildFields extends object>(key: string): ViewState<ChildFields> {
    if (!this.children.has(key)) this.children.set(key, new ViewState(this, key));
    return this.children.get(key) as ViewState<ChildFields>;
  }

  /** Nothing was ever set here or below, so no command is under way that could write here either. */
  get isBlank(): boolean {
    return !Object.keys(this.value).length && [...this.children.values()].every((child) => child.isBlank);
  }

  private notify(): void {
    this.changes.emit();
    this.parent?.notify();
  }
}

const viewStateContext = createContext<ViewState>(Symbol.for('ghost-ui.view-state'));

export interface ViewStateOptions {
  /** The name of the element's state within that of the element that drew it. The default is its `stateKey`. */
  readonly key?: () => string | undefined;
  /** The element also draws from the states below its own, and so updates when one of those is set. */
  readonly readsChildren?: boolean;
}

/** Finds an element's view state by context, and updates the element when that is set. */
export class ViewStateController<Fields extends object = object> implements ReactiveController {
  private readonly inherited: InheritedValue<ViewState>;
  /** The parent of the state of an element that the page placed. */
  private root?: ViewState;
  private drawn?: object;
  private unsubscribe?: () => void;

  constructor(
    private readonly host: GhostElement,
    private readonly options: ViewStateOptions = {},
  ) {
    this.inherited = new InheritedValue(host, viewStateContext, (outer) =>
      (outer ?? (this.root ??= new ViewState())).child(options.key?.() ?? host.stateKey ?? ''),
    );
    host.addController(this);
  }

  /** The state that the host last drew. A command keeps hold of it, because the host may have moved on when that ends. */
  get state(): ViewState<Fields> {
    return this.inherited.value as ViewState<Fields>;
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    this.unsubscribe?.();
    this.drawn = this.state.value;
    this.unsubscribe = this.host.isConnected ? this.state.subscribe(this.handleChange) : undefined;
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
  }

  private readonly handleChange = (): void => {
    if (this.options.readsChildren || this.state.value !== this.drawn) this.host.requestUpdate();
  };
}
