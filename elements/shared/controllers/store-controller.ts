import { isServer, type ReactiveController, type ReactiveControllerHost } from 'lit';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { emit } from '../base/events.js';
import { ContextValue } from './context-value.js';
import { awaitLateProviders, chatRuntimeContext } from './context.js';
import { safeStore } from './safe-store.js';

/** Finds an element's store: its own, or else the nearest provider's. It does not subscribe to the store. */
export class StoreController implements ReactiveController {
  private readonly provided: ContextValue<ChatRuntimeStore | undefined>;
  private source?: ChatRuntimeStore;
  private wrapped?: ChatRuntimeStore;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly ownStore?: () => ChatRuntimeStore | undefined,
  ) {
    // This controller comes first, so that a request that no provider answers is kept for a late one.
    host.addController(this);
    this.provided = new ContextValue(host, chatRuntimeContext);
  }

  /** The host may have come back under another provider, or under none. */
  hostConnected(): void {
    if (isServer) return;
    awaitLateProviders();
    this.host.requestUpdate();
  }

  /** The store as of now, wrapped so that a bad snapshot is reported instead of thrown. */
  get store(): ChatRuntimeStore | undefined {
    const source = this.ownStore?.() ?? this.provided.value;
    if (source !== this.source) {
      this.source = source;
      this.wrapped = source && safeStore(source, (error) => emit(this.host, 'ghost-error', { error }));
    }
    return this.wrapped;
  }
}
