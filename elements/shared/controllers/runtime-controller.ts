import { ContextEvent } from '@lit/context';
import { isServer, type ReactiveController, type ReactiveControllerHost } from 'lit';
import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { emit } from '../base/events.js';
import { awaitLateProviders, chatRuntimeContext } from './context.js';
import { safeStore } from './safe-store.js';

export interface ChatRuntimeControllerOptions {
  /** A store to use instead of the nearest provider's, such as a property of the host. */
  readonly store?: () => ChatRuntimeStore | undefined;
}

/** Reads a slice of the runtime's snapshot, and updates its host only when that slice changes (compared one level deep). */
export class ChatRuntimeController<Slice> implements ReactiveController {
  private slice?: Slice;
  private wrapped?: ChatRuntimeStore;
  private source?: ChatRuntimeStore;
  private provided?: ChatRuntimeStore;
  private connected = false;
  private unsubscribe?: () => void;
  private leaveProvider?: () => void;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly select: (snapshot: ChatRuntimeSnapshot) => Slice,
    private readonly options: ChatRuntimeControllerOptions = {},
  ) {
    host.addController(this);
  }

  /**
   * The slice that the host last rendered, or `undefined` without a store. Handlers take their commands
   * from it: the latest ones could send an old click into a new thread.
   */
  get value(): Slice | undefined {
    if (isServer) this.readOnServer();
    return this.slice;
  }

  /** The store that the host last rendered from, wrapped so that a bad snapshot is reported instead of thrown. */
  get store(): ChatRuntimeStore | undefined {
    if (isServer) this.readOnServer();
    return this.wrapped;
  }

  /** Whether the next update will have a store. */
  get hasStore(): boolean {
    return !!(this.options.store?.() ?? this.provided);
  }

  hostConnected(): void {
    if (isServer) return;
    this.connected = true;
    awaitLateProviders();
    this.requestStore();
    this.host.requestUpdate();
  }

  /** The host may come back under another provider, or under none. */
  hostDisconnected(): void {
    this.connected = false;
    this.leaveProvider?.();
    this.unsubscribe?.();
    this.provided = this.leaveProvider = this.unsubscribe = undefined;
  }

  hostUpdate(): void {
    const source = this.options.store?.() ?? this.provided;
    if (source !== this.source) {
      this.unsubscribe?.();
      this.unsubscribe = undefined;
      this.source = source;
      this.wrapped = source && safeStore(source, (error) => emit(this.host, 'ghost-error', { error }));
    }
    if (this.connected) this.unsubscribe ??= this.wrapped?.subscribe(this.handleChange);
    const snapshot = isServer ? this.wrapped?.getServerSnapshot?.() : this.wrapped?.getSnapshot();
    this.slice = snapshot && this.select(snapshot);
  }

  /** A server neither connects nor updates an element. It reads once, and never subscribes. */
  private readOnServer(): void {
    if (this.source) return;
    this.requestStore();
    this.hostUpdate();
  }

  private requestStore(): void {
    this.host.dispatchEvent(new ContextEvent(chatRuntimeContext, this.host, this.receive, this.connected));
  }

  private readonly receive = (store: ChatRuntimeStore | undefined, leave?: () => void): void => {
    if (leave !== this.leaveProvider) this.leaveProvider?.();
    this.leaveProvider = leave;
    this.provided = store;
    this.host.requestUpdate();
  };

  private readonly handleChange = (): void => {
    if (this.wrapped && !shallowEqual(this.slice, this.select(this.wrapped.getSnapshot()))) this.host.requestUpdate();
  };
}

/** All of a snapshot but its messages: what a control needs, and what no token changes. */
export function selectCommands({ identity, controller, capabilities, inputRequests }: ChatRuntimeSnapshot) {
  return { identity, controller, capabilities, inputRequests };
}
