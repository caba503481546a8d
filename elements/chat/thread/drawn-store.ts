import { isServer, type ReactiveController, type ReactiveElement } from 'lit';
import { createEmitter } from '../../../runtime/emitter.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { readSnapshot } from '../../shared/controllers/runtime-controller.js';
import { markSafe } from '../../shared/controllers/safe-store.js';
import { isTokenInSnapshot } from '../../shared/streaming/is-token.js';
import type { FramePacer } from './frame-pacer.js';

/**
 * A thread's subscription to its store. A token goes to `drawRows` alone, and any other change renders the thread.
 *
 * It is also a store of the snapshot that the thread last drew, which is what the elements inside the thread read.
 * That changes when the rows do, so a row never holds the commands of another thread.
 */
export class DrawnStore implements ReactiveController {
  /** The snapshot that the thread last drew, or `undefined` without a store. */
  snapshot?: ChatRuntimeSnapshot;
  /** Set while a token waits for its frame. */
  pendingToken?: Promise<void>;

  private readonly draws = createEmitter();
  readonly store = markSafe({
    getSnapshot: () => this.snapshot!,
    getServerSnapshot: () => this.snapshot!,
    subscribe: this.draws.subscribe,
  });

  private source?: ChatRuntimeStore;
  private unsubscribe?: () => void;

  constructor(
    private readonly host: ReactiveElement,
    private readonly pacer: FramePacer,
    private readonly drawRows: () => void,
  ) {
    host.addController(this);
  }

  /** Takes the latest snapshot of `source`. The thread calls this at the start of each update. */
  follow(source: ChatRuntimeStore | undefined): void {
    if (source !== this.source) this.hostDisconnected();
    this.source = source;
    if (!isServer && this.host.isConnected) this.unsubscribe ??= source?.subscribe(this.handleChange);
    this.snapshot = readSnapshot(source);
  }

  hostUpdated(): void {
    if (this.snapshot) this.draws.emit();
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
  }

  private readonly handleChange = (): void => {
    const next = this.source!.getSnapshot();
    if (this.host.isUpdatePending || next === this.snapshot) return;
    if (isTokenInSnapshot(this.snapshot!, next)) this.pendingToken ??= this.drawToken();
    else this.host.requestUpdate();
  };

  private async drawToken(): Promise<void> {
    await this.pacer.nextTurn();
    this.pendingToken = undefined;
    // An update that has come meanwhile draws the token too.
    if (this.host.isUpdatePending || !this.unsubscribe) return;
    this.pacer.markDrawn();
    this.snapshot = this.source!.getSnapshot();
    this.drawRows();
    this.draws.emit();
  }
}
