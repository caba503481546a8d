import { isServer, type ReactiveController, type ReactiveControllerHost } from 'lit';
import type { Threads, ThreadsSnapshot } from '../../../runtime/threads/model.js';
import { ContextValue } from './context-value.js';
import { awaitLateProviders } from './context.js';
import { threadsContext } from './threads-context.js';

export interface ThreadsOptions {
  /** The element's own set, which wins over a connection tag's. `null` means that it follows none. */
  readonly own?: () => Threads | null | undefined;
  /** The part of the snapshot that the element draws. The default is all of it. */
  readonly select?: (snapshot: ThreadsSnapshot) => unknown;
}

/** Finds an element's set of threads, and updates the element when that changes. */
export class ThreadsController implements ReactiveController {
  private readonly provided: ContextValue<Threads | undefined>;
  private followed?: Threads;
  private selected?: unknown;
  private unsubscribe?: () => void;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly options: ThreadsOptions = {},
  ) {
    if (!isServer) awaitLateProviders();
    this.provided = new ContextValue(host, threadsContext);
    host.addController(this);
  }

  get threads(): Threads | undefined {
    const own = this.options.own?.();
    return own === null ? undefined : (own ?? this.provided.value);
  }

  get snapshot(): ThreadsSnapshot | undefined {
    return isServer ? this.threads?.getServerSnapshot?.() : this.threads?.getSnapshot();
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdate(): void {
    const threads = this.host.isConnected ? this.threads : undefined;
    if (threads !== this.followed) {
      this.hostDisconnected();
      this.followed = threads;
      this.unsubscribe = threads?.subscribe(this.handleChange);
    }
    this.selected = this.select();
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
    this.followed = this.unsubscribe = undefined;
  }

  private select(): unknown {
    const { snapshot } = this;
    return snapshot && this.options.select ? this.options.select(snapshot) : snapshot;
  }

  private readonly handleChange = (): void => {
    if (this.select() !== this.selected) this.host.requestUpdate();
  };
}
