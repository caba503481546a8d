import { ContextProvider } from '@lit/context';
import type { ReactiveController } from 'lit';
import type { OpenThread, Threads } from '../../../runtime/threads/model.js';
import type { GhostChat } from '../../chat/chat/chat.js';
import { emit } from '../../shared/base/events.js';
import { pageDraftsContext } from '../thread-list/page-drafts.js';
import { followAddress } from './address.js';

/** The ID that a thread's draft belongs to. */
const keyOf = ({ store }: OpenThread) => store.getSnapshot().identity.threadId;

/** Gives an app's chat the open thread of its set, and keeps the address and the marks of drafts up to date. */
export class OpenThreadController implements ReactiveController {
  private readonly drafts: ContextProvider<typeof pageDraftsContext>;
  private followed?: { readonly threads: Threads; readonly route?: string };
  /** Unlike `followed`, this outlasts a move of the app. */
  private lastSet?: Threads;
  private shown?: OpenThread;
  /** The set's `persist` key when that thread was shown. A connection tag keeps its set through a change of key. */
  private shownKey?: string;
  /** The set's `persist` key, while the app has it as its own. */
  private lentKey?: string;
  private stops: (() => void)[] = [];

  constructor(
    private readonly host: GhostChat & { readonly route?: string; readonly threads?: Threads },
    private readonly findThreads: () => Threads | undefined,
  ) {
    this.drafts = new ContextProvider(host, { context: pageDraftsContext });
    host.addController(this);
  }

  /** Call this before each update, ahead of the chat's own controllers. */
  follow(): void {
    const { host } = this;
    const threads = this.findThreads();
    const route = host.route ?? undefined;
    if (!host.isConnected || (threads === this.followed?.threads && route === this.followed?.route)) return;
    this.hostDisconnected();
    if (threads !== this.lastSet) this.leaveSet();
    this.lastSet = threads;
    if (!threads) return;
    this.followed = { threads, route };
    // A connection tag gives its key to the elements inside by itself.
    if (host.threads && !host.persist) host.persist = this.lentKey = threads.persist;
    this.stops.push(threads.subscribe(this.showOpenThread));
    try {
      if (route !== undefined) this.stops.push(followAddress(threads, route || undefined));
    } catch (error) {
      emit(host, 'ghost-error', { error });
    }
    this.showOpenThread();
  }

  hostDisconnected(): void {
    for (const stop of this.stops.splice(0)) stop();
    this.followed = undefined;
  }

  private leaveSet(): void {
    if (this.shown && this.host.store === this.shown.store) this.host.store = undefined;
    if (this.lentKey && this.host.persist === this.lentKey) this.host.persist = undefined;
    this.shown = this.lentKey = undefined;
    this.drafts.setValue(undefined);
  }

  /** The store changes with the pick and not with the next update, so that nothing can be sent to the thread that was left. */
  private readonly showOpenThread = (): void => {
    const { threads } = this.followed!;
    const { open } = threads.getSnapshot();
    const { shown, host } = this;
    if (!shown || keyOf(shown) !== keyOf(open)) {
      if (threads.persist !== this.shownKey) this.drafts.setValue(undefined);
      else if (shown) this.markDraft(keyOf(shown), !!host.composer?.value.trim());
      this.shownKey = threads.persist;
    }
    this.shown = open;
    if (host.store !== open.store) host.store = open.store;
  };

  private markDraft(threadId: string, hasDraft: boolean): void {
    const ids = new Set(this.drafts.value);
    if (ids.has(threadId) === hasDraft) return;
    if (hasDraft) ids.add(threadId);
    else ids.delete(threadId);
    this.drafts.setValue(ids);
  }
}
