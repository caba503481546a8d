import { ContextProvider } from '@lit/context';
import { css, html, isServer, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { emit } from '../../../elements/shared/base/events.js';
import { chatRuntimeContext } from '../../../elements/shared/controllers/context.js';
import { headersContext } from '../../../elements/shared/controllers/headers-context.js';
import { threadsContext } from '../../../elements/shared/controllers/threads-context.js';
import { lazy, type Lazy } from '../../../elements/shared/lazy/lazy.js';
import { persistContext } from '../../../elements/shared/stored/context.js';
import { createLateRuntime, type LateRuntime } from '../../../runtime/adapter/late-runtime.js';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../../runtime/error.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { Threads } from '../../../runtime/threads/model.js';
import type { ThreadStorage } from '../../../runtime/threads/storage.js';
import { resolveHeaders, type HttpOptions } from '../../adapters/shared/http.js';
import { createThreadRef, recallKey, recallOpenThread, type ThreadRef } from '../../threads/remembered.js';
import type { ThreadSet, TitleSource } from '../../threads/thread-set.js';
import type { Backend, TagRuntime } from './backend.js';
import { FeedController } from './feed-controller.js';
import { createLateThreads } from './late-threads.js';
import { httpOptionsFor } from './same-origin.js';
import { TagRuntimes } from './tag-runtimes.js';
import { isSamePlace, refOf, Visits, type VisitedThread } from './visits.js';

export type { Backend, ConnectionOptions, TagOptions, TagRuntime } from './backend.js';

declare module '../../../elements/shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-ready': { readonly store: ChatRuntimeStore };
    'ghost-thread-id': { readonly threadId: string };
  }
}

const threadsCode = lazy(() => import('./tag-threads.js'), 'createTagThreads');

/**
 * Owns a backend's client, and provides its store to the elements inside.
 *
 * @slot - The elements that use the connection.
 * @fires ghost-ready - The SDK has loaded, and `runtime` is a new client.
 * @fires ghost-thread-id - The server named a new thread. Setting `thread-id` to that ID resets nothing.
 * @fires ghost-error - The client could not be loaded or created, or the `feed` could not be read.
 */
export abstract class GhostConnection<Options extends object, Runtime extends TagRuntime> extends LitElement {
  static override styles = css`:host { display: contents; }`;

  /** The backend's address. A change starts a new client. */
  @property() src?: string;
  /** The thread to open. A change starts a new client. Without it, the thread is a new one. */
  @property({ attribute: 'thread-id' }) threadId?: string;
  /** `summary` declares that the model's reasoning is safe to show. Otherwise it is dropped. */
  @property() reasoning?: 'summary';
  /** Whose conversations these are. They are kept in this browser under this key, and two keys share nothing. */
  @property() persist?: string;
  /** The address of the server's event stream of messages that no run writes, such as a human agent's. */
  @property() feed?: string;
  /** Keeps the threads on your server instead: the address of your route, or your own functions. */
  @property() storage?: ThreadStorage | string;
  /** Gives a thread its title after the first reply. Until then it has the start of the first message. */
  @property({ attribute: false }) titleFor?: TitleSource;
  /** Added to each request to the origin of `src`. A function is called for each one, so that a token can be refreshed. */
  @property({ attribute: false }) headers?: HttpOptions['headers'];
  /** Replaces the global `fetch`. */
  @property({ attribute: false }) fetch?: typeof fetch;
  /** The adapter's other options. A change applies from the next request on, and keeps the thread. */
  @property({ attribute: false }) options?: Options;

  protected abstract readonly backend: Backend<Options, Runtime>;

  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });
  private readonly persistProvider = new ContextProvider(this, { context: persistContext });
  private readonly headersProvider = new ContextProvider(this, {
    context: headersContext,
    initialValue: (address: string) => resolveHeaders(httpOptionsFor(address, this)),
  });
  private readonly lateThreads = createLateThreads({
    persist: () => this.persist || undefined,
    current: () => this.client && { id: refOf(this.thread!).id, store: this.client.store },
    load: () => this.listThreads(),
    leaveFor: (ref) => this.leaveFor(ref),
  });
  private readonly threadsProvider = new ContextProvider(this, { context: threadsContext, initialValue: this.threads });
  /** The set behind `threads`. Once there is one, it owns the runtimes, and `client` only stands for its lifetime. */
  private set?: ThreadSet;
  private readonly feedController: FeedController = new FeedController(this, () => this.thread?.id);
  private readonly visits = new Visits();
  private thread?: VisitedThread;
  /** The host has asked for another thread since the last update. */
  private leaves = false;
  /** The thread that was picked through `threads` while the tag had no client. */
  private picked?: ThreadRef;
  private client?: LateRuntime<OwnedRuntime>;
  private revision = 0;
  private readonly announced = new WeakSet<Runtime>();
  private readonly runtimes: TagRuntimes<Options, Runtime> = new TagRuntimes(this, {
    backend: () => this.backend,
    attributeOptions: () => this.attributeOptions(),
    onNamed: (thread, threadId) => thread === this.thread && emit(this, 'ghost-thread-id', { threadId }),
  });

  /** The adapter's runtime, from `ghost-ready` on. */
  get runtime(): Runtime | undefined {
    return this.client?.closed ? undefined : ((this.set?.current().runtime ?? this.client?.runtime) as Runtime);
  }

  /** The store that the elements inside get. It takes messages while the SDK is still loading. */
  get store(): ChatRuntimeStore | undefined {
    return this.set?.current().store ?? this.client?.store;
  }

  /** The tag's threads, for a list. Without `persist` or `storage` they last as long as the page. */
  get threads(): Threads {
    return this.lateThreads.threads;
  }

  /** Leaves the current thread for a new one. */
  newThread(): void {
    this.threadId = undefined;
    this.leaves = true;
    this.removeAttribute('thread-id');
    this.requestUpdate();
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    // A move disconnects too, and has connected again by then.
    queueMicrotask(() => {
      if (!this.isConnected) this.close();
    });
  }

  /** The options that the backend's own attributes stand for. */
  protected attributeOptions(): Partial<Options> {
    return {};
  }

  /** Which part of the server the threads belong to. A change starts a new client, as one of `src` does. */
  protected scope(): string | undefined {
    return undefined;
  }

  protected override willUpdate(changed: PropertyValues): void {
    // The thread on screen does not exist in another scope, although `thread-id` may still name it.
    if (this.thread?.scope !== this.scope() && !changed.has('threadId') && this.hasMessages()) this.newThread();
    const id = this.threadId || undefined;
    // The host may hand back the ID that the current thread was given, here or by the server.
    if (changed.has('threadId') && (changed.get('threadId') || undefined) !== id && !this.isCurrent(id))
      this.leaves = true;
    if (isServer || !this.isConnected) return;

    this.persistProvider.setValue(this.persist || undefined);
    const isInPlace = !!this.thread && isSamePlace(this.thread, this.place());
    if (this.leaves && isInPlace && this.set) this.set.show(id ? refOf(this.nextThread(id)) : undefined);
    const stays = isInPlace && !this.picked && (!this.leaves || !!this.set);
    const thread = stays ? this.thread! : this.nextThread(id);
    this.leaves = false;
    const hasNewHistory = this.runtimes.noteHistory(thread);
    // Once a thread has messages, its runtime knows them best, and the host's copy changes nothing.
    const takesHistory = hasNewHistory && !!this.runtime && !this.hasMessages();
    if (thread !== this.thread || this.client?.closed || (takesHistory && !this.set)) return this.open(thread);
    if (takesHistory) this.set!.restart();
    for (const runtime of this.set?.runtimes() ?? (this.runtime ? [this.runtime] : []))
      (runtime as Runtime).setOptions(this.runtimes.optionsOf(runtime) as never);
  }

  override render() {
    return html`<slot></slot>`;
  }

  private place() {
    const { src, persist, storage } = this;
    return {
      src,
      scope: this.scope(),
      persist: persist || undefined,
      storage: typeof storage === 'string' ? storage || false : !!storage,
    };
  }

  private isCurrent(id: string | undefined): boolean {
    return id !== undefined && (id === this.thread?.id || (!!this.backend.save && id === this.thread?.key));
  }

  private hasMessages(): boolean {
    return !!this.runtime?.getSnapshot().messages.length;
  }

  /** For a thread that is picked before there is a set. */
  private leaveFor(ref: ThreadRef): void {
    if (this.isConnected && this.client) this.open(this.visits.enter(this.place(), ref));
    else this.picked = ref;
  }

  /** Without an ID it is the thread that was open last time, or else a new one. */
  private nextThread(id: string | undefined): VisitedThread {
    const { thread, visits, persist, leaves, picked } = this;
    const place = this.place();
    this.picked = undefined;
    if (picked) return visits.enter(place, picked);
    if (id) return visits.enter(place, { id, key: recallKey(persist, id), origin: 'named' });
    const remembered = !leaves && recallOpenThread(persist, { address: place.src, scope: place.scope });
    if (remembered) return visits.enter(place, remembered);
    // A thread that never began goes on under the next address, and its draft with it.
    const neverBegan = thread && !leaves && !thread.saved && !this.hasMessages() && thread.persist === place.persist;
    return visits.enter(place, createThreadRef(neverBegan ? thread.key : undefined));
  }

  private close(): void {
    const { thread, set } = this;
    if (thread && !set && this.hasMessages()) thread.saved = this.backend.save?.(this.runtime!);
    this.client?.close();
    set?.dispose();
    this.set = undefined;
    this.feedController.sync();
  }

  private open(thread: VisitedThread): void {
    this.close();
    this.thread = thread;
    const revision = this.revision++;
    const { adapter, save } = this.backend;
    const isStored = !!thread.persist || !!thread.storage;
    const client = createLateRuntime({
      identity: { threadId: thread.key, revision },
      expectsHistory: save ? !!thread.saved || (isStored && thread.origin !== 'created') : !!thread.id,
      load: async () => {
        const needsSet = isStored || this.lateThreads.isNeeded();
        await this.load(thread, needsSet ? [adapter, threadsCode] : [adapter]);
        return () => {
          const runtime = this.runtimes.create(thread, revision);
          return needsSet ? this.createSet(runtime) : runtime;
        };
      },
      onArrival(listener) {
        const stops = [adapter, threadsCode].map((code) => code.subscribe(() => code.value && listener()));
        return () => stops.forEach((stop) => stop());
      },
      onReady: () => {
        this.announce();
        if (this.lateThreads.isNeeded()) void this.listThreads();
      },
      onError: (error) => emit(this, 'ghost-error', { error }),
    });
    this.client = client;
    this.provider.setValue(client.store);
    this.lateThreads.follow(undefined);
    void client.open();
  }

  /** Fires `ghost-ready` once for each runtime that comes on screen. */
  private announce(): void {
    this.feedController.sync();
    if (!this.runtime || this.announced.has(this.runtime)) return;
    this.announced.add(this.runtime);
    emit(this, 'ghost-ready', { store: this.store! });
  }

  /** Makes the set, around the runtime that the tag already has. It resolves with nothing if a download fails. */
  private async listThreads(): Promise<Threads | undefined> {
    await Promise.all([this.updateComplete, threadsCode.load()]);
    // A thread that is picked during the download brings another client.
    for (let client; client !== this.client;) await (client = this.client)?.open();
    if (!this.set && this.runtime && threadsCode.value) this.createSet(this.runtime);
    return this.set?.threads;
  }

  /** Returns what the client needs: the first thread's store, for a message that has been waiting for it. */
  private createSet(first: Runtime): OwnedRuntime {
    const thread = this.thread!;
    const set = threadsCode.value!.createTagThreads(this, {
      visits: this.visits,
      thread,
      first,
      createRuntime: (visit) => this.runtimes.create(visit, this.revision++),
      optionsOf: (runtime) => this.runtimes.optionsOf(runtime),
      onOpen: (visit, store) => {
        this.thread = visit;
        this.provider.setValue(store);
        queueMicrotask(() => this.announce());
      },
    });
    this.set = set;
    this.lateThreads.follow(set.threads);
    return { ...set.current().store, subscribe: set.current().watch, dispose: set.dispose };
  }

  private async load(thread: VisitedThread, code: readonly Lazy<unknown>[]): Promise<void> {
    if (!thread.src?.trim()) refuse('invalid', `Give <${this.localName}> a src: the address of your server.`);
    await Promise.all(code.map((module) => module.load()));
    const failed = code.find((module) => module.failed);
    if (!failed) return;
    const message = `The code for <${this.localName}> could not be loaded. Check the connection, or reload the page.`;
    throw new Error(message, { cause: failed.error });
  }
}
