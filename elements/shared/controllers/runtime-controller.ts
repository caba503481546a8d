import { isServer, type ReactiveController, type ReactiveControllerHost } from 'lit';
import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { StoreController } from './store-controller.js';

export interface ChatRuntimeControllerOptions {
  /** A store to use instead of the nearest provider's, such as a property of the host. */
  readonly store?: () => ChatRuntimeStore | undefined;
}

/** Reads a slice of the runtime's snapshot, and updates its host only when that slice changes (compared one level deep). */
export class ChatRuntimeController<Slice> implements ReactiveController {
  private readonly source: StoreController;
  private slice?: Slice;
  private drawnStore?: ChatRuntimeStore;
  private isConnected = false;
  private unsubscribe?: () => void;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly select: (snapshot: ChatRuntimeSnapshot) => Slice,
    options: ChatRuntimeControllerOptions = {},
  ) {
    this.source = new StoreController(host, options.store);
    host.addController(this);
  }

  /**
   * The slice that the host last rendered, or `undefined` without a store. Handlers take their commands
   * from it: the latest ones could send an old click into a new thread.
   */
  get value(): Slice | undefined {
    this.readOnServer();
    return this.slice;
  }

  /** The store that the host last rendered from, wrapped so that a bad snapshot is reported instead of thrown. */
  get store(): ChatRuntimeStore | undefined {
    this.readOnServer();
    return this.drawnStore;
  }

  hostConnected(): void {
    this.isConnected = !isServer;
  }

  hostDisconnected(): void {
    this.isConnected = false;
    this.stopListening();
  }

  hostUpdate(): void {
    const { store } = this.source;
    if (store !== this.drawnStore) this.stopListening();
    this.drawnStore = store;
    if (this.isConnected) this.unsubscribe ??= store?.subscribe(this.handleChange);
    const snapshot = readSnapshot(store);
    this.slice = snapshot && this.select(snapshot);
  }

  /** A server neither connects nor updates an element. It reads once, and never subscribes. */
  private readOnServer(): void {
    if (isServer && !this.drawnStore) this.hostUpdate();
  }

  private stopListening(): void {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
  }

  private readonly handleChange = (): void => {
    if (!shallowEqual(this.slice, this.select(this.drawnStore!.getSnapshot()))) this.host.requestUpdate();
  };
}

export function readSnapshot(store: ChatRuntimeStore | undefined): ChatRuntimeSnapshot | undefined {
  return isServer ? store?.getServerSnapshot?.() : store?.getSnapshot();
}

/** All of a snapshot but its messages: what a control needs, and what no token changes. */
export type CommandSlice = Omit<ChatRuntimeSnapshot, 'messages'>;

export function selectCommands({
  identity,
  controller,
  capabilities,
  inputRequests,
}: ChatRuntimeSnapshot): CommandSlice {
  return { identity, controller, capabilities, inputRequests };
}
