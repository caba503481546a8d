import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { createChatRuntimeBinding, sameScope, type ChatRuntimeBinding } from '../../../runtime/binding.js';
import { refuse } from '../../../runtime/error.js';
import type {
  ChatAdapter,
  ChatAdapterOptions,
  ChatIdentity,
  ChatRuntimeInput,
  ChatRuntimeSnapshot,
} from '../../../runtime/model/snapshot.js';

export interface ChatAdapterSource<Binding, Options extends ChatAdapterOptions> {
  readonly adapter: ChatAdapter<Binding, Options>;
  readonly binding: Binding;
  readonly options: Options;
}

/** Projects an SDK's state on each update of its host. Its commands go stale on disconnect, or when the adapter is replaced. */
export class ChatAdapterController<
  Binding,
  Options extends ChatAdapterOptions = ChatAdapterOptions,
> implements ReactiveController {
  /** The snapshot that the host last rendered. Pass it to `<ghost-provider>` as `value`. */
  value?: ChatRuntimeSnapshot;

  private guards?: { adapter: ChatAdapter<Binding, Options>; project: ChatRuntimeBinding };
  private subscription?: { identity: ChatIdentity; unsubscribe?: () => void };
  private disconnected = false;

  constructor(
    private readonly host: ReactiveControllerHost,
    private readonly read: () => ChatAdapterSource<Binding, Options>,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    if (this.disconnected) this.guards = undefined;
    this.disconnected = false;
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.disconnected = true;
    this.unsubscribe();
    this.guards?.project.end();
  }

  hostUpdate(): void {
    const { adapter, binding, options } = this.read();
    if (adapter !== this.guards?.adapter) {
      this.unsubscribe();
      this.guards?.project.end();
      const project = createChatRuntimeBinding((): ChatRuntimeInput => {
        const current = this.read();
        // A command can come between the replacement and the update that follows it.
        if (current.adapter !== adapter) refuse('stale', 'The adapter was replaced. Use the latest snapshot.');
        return current.adapter.getSnapshot(current.binding, current.options);
      });
      this.guards = { adapter, project };
      if (this.disconnected) project.end();
    }
    this.value = this.guards.project();

    const { identity } = this.value;
    if (this.disconnected || sameScope(this.subscription?.identity, identity)) return;
    this.unsubscribe();
    const unsubscribe = adapter.subscribe?.(binding, options, () => this.host.requestUpdate());
    this.subscription = { identity, unsubscribe };
  }

  private unsubscribe(): void {
    this.subscription?.unsubscribe?.();
    this.subscription = undefined;
  }
}
