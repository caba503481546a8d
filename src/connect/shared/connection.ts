import { ContextProvider } from '@lit/context';
import { css, html, isServer, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { emit } from '../../../elements/shared/base/events.js';
import { chatRuntimeContext } from '../../../elements/shared/controllers/context.js';
import type { Lazy } from '../../../elements/shared/lazy/lazy.js';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { SavedThread } from '../../../runtime/conversation/saved.js';
import { deepEqual } from '../../../runtime/equal.js';
import { refuse } from '../../../runtime/error.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { resolveHeaders, type HttpOptions } from '../../adapters/shared/http.js';
import { createClient, type Client } from './client.js';
import { defined, withStableCallbacks } from './settings.js';
import { isSamePlace, Visits, type VisitedThread } from './visits.js';

declare module '../../../elements/shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-ready': { readonly store: ChatRuntimeStore };
    'ghost-thread-id': { readonly threadId: string };
  }
}

/** An adapter's options, less those that the tag supplies. */
export type TagOptions<Options> = Omit<
  Options,
  'url' | 'client' | 'store' | 'key' | 'threadId' | 'onThreadId' | 'revision' | 'headers' | 'fetch'
>;

/** What the tag adds to `options` when it creates a runtime. */
export interface ConnectionOptions extends HttpOptions {
  readonly url: string;
  readonly key: string;
  readonly revision: number;
  readonly threadId?: string;
  readonly onThreadId: (threadId: string) => void;
}

/** What a tag needs of an adapter's runtime. */
export interface TagRuntime extends OwnedRuntime {
  readonly setOptions: (options: never) => void;
}

export interface Backend<Options, Runtime> {
  readonly adapter: Lazy<unknown>;
  /** Called once `adapter` has loaded. */
  readonly create: (options: Options & ConnectionOptions) => Runtime;
  /** For a thread that lives in the page: what another runtime needs to continue it. */
  readonly save?: (runtime: Runtime) => SavedThread<unknown>;
}

/** The options that bring back a thread that lives in the page. */
interface History {
  readonly saved?: SavedThread<unknown> | null;
  readonly messages?: unknown;
}

function historyIn(options?: History | null): History {
  return { saved: options?.saved, messages: options?.messages };
}

const asSummary = () => 'summary' as const;

/**
 * Owns a backend's client, and provides its store to the elements inside.
 *
 * @slot - The elements that use the connection.
 * @fires ghost-ready - The SDK has loaded, and `runtime` is a new client.
 * @fires ghost-thread-id - The server named a new thread. Setting `thread-id` to that ID resets nothing.
 * @fires ghost-error - The client could not be loaded or created.
 */
export abstract class GhostConnection<Options extends object, Runtime extends TagRuntime> extends LitElement {
  static override styles = css`:host { display: contents; }`;

  /** The backend's address. A change starts a new client. */
  @property() src?: string;
  /** The thread to open. A change starts a new client. Without it, the thread is a new one. */
  @property({ attribute: 'thread-id' }) threadId?: string;
  /** `summary` declares that the model's reasoning is safe to show. Otherwise it is dropped. */
  @property() reasoning?: 'summary';
  /** Added to each request. A function is called for each one, so that a token can be refreshed. */
  @property({ attribute: false }) headers?: HttpOptions['headers'];
  /** Replaces the global `fetch`. */
  @property({ attribute: false }) fetch?: typeof fetch;
  /** The adapter's other options. A change applies from the next request on, and keeps the thread. */
  @property({ attribute: false }) options?: Options;

  protected abstract readonly backend: Backend<Options, Runtime>;

  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });
  private readonly visits = new Visits();
  private thread?: VisitedThread;
  /** The host has asked for another thread since the last update. */
  private leaves = false;
  private client?: Client<Runtime>;
  private revision = 0;
  /** Gives the current client's options as they are now. */
  private readOptions?: () => Options & ConnectionOptions;
  /** The history in `options`, and the thread that it was given for. No other thread starts with it. */
  private history?: { readonly value: History; readonly key: string };

  /** The adapter's runtime, from `ghost-ready` on. */
  get runtime(): Runtime | undefined {
    return this.client?.closed ? undefined : this.client?.runtime;
  }

  /** The store that the elements inside get. It takes messages while the SDK is still loading. */
  get store(): ChatRuntimeStore | undefined {
    return this.client?.store;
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

    const stays = this.thread && !this.leaves && isSamePlace(this.thread, this.place());
    const thread = stays ? this.thread! : this.nextThread(id);
    this.leaves = false;
    const value = historyIn(this.options);
    const hasNewHistory = !deepEqual(this.history?.value, value);
    if (hasNewHistory) this.history = { value, key: thread.key };
    // Once a thread has messages, its runtime knows them best, and the host's copy changes nothing.
    const takesHistory = hasNewHistory && !!this.runtime && !this.hasMessages();
    if (thread !== this.thread || this.client?.closed || takesHistory) this.open(thread);
    else this.runtime?.setOptions(this.readOptions!() as never);
  }

  override render() {
    return html`<slot></slot>`;
  }

  private place() {
    return { src: this.src, scope: this.scope() };
  }

  private isCurrent(id: string | undefined): boolean {
    return id !== undefined && (id === this.thread?.id || (!!this.backend.save && id === this.thread?.key));
  }

  private hasMessages(): boolean {
    return !!this.runtime?.getSnapshot().messages.length;
  }

  private nextThread(id: string | undefined): VisitedThread {
    const { thread, visits } = this;
    const place = this.place();
    if (id) return visits.find(place, id) ?? visits.add(place, id);
    // A thread that never began goes on under the next address, and its draft with it.
    const neverBegan = thread && !this.leaves && !thread.saved && !this.hasMessages();
    return visits.add(place, undefined, neverBegan ? thread.key : undefined);
  }

  private close(): void {
    if (this.thread && this.hasMessages()) this.thread.saved = this.backend.save?.(this.runtime!);
    this.client?.close();
  }

  private open(thread: VisitedThread): void {
    this.close();
    this.thread = thread;
    const revision = this.revision++;
    const readOptions = withStableCallbacks(() => this.optionsFor(thread, revision));
    const client = createClient({
      identity: { threadId: thread.key, revision },
      expectsHistory: this.backend.save ? !!thread.saved : !!thread.id,
      load: () => this.load(thread, readOptions),
      adapter: this.backend.adapter,
      onReady: () => emit(this, 'ghost-ready', { store: client.store }),
      onError: (error) => emit(this, 'ghost-error', { error }),
    });
    this.client = client;
    this.readOptions = readOptions;
    this.provider.setValue(client.store);
    client.open();
  }

  private optionsFor(thread: VisitedThread, revision: number): Options & ConnectionOptions {
    const classifyReasoning = this.reasoning?.toLowerCase() === 'summary' ? asSummary : undefined;
    const history = thread.saved ? thread : this.history?.key === thread.key ? this.history.value : undefined;
    const connection: ConnectionOptions = {
      url: thread.src!.trim(),
      key: thread.key,
      revision,
      threadId: thread.id ?? (this.backend.save && thread.key),
      headers: () => resolveHeaders(this),
      onThreadId: (threadId) => {
        thread.id = threadId;
        if (thread === this.thread) emit(this, 'ghost-thread-id', { threadId });
      },
    };
    const attributes = defined({ classifyReasoning, fetch: this.fetch, ...this.attributeOptions() });
    return { ...this.options, ...attributes, ...historyIn(history), ...connection } as Options & ConnectionOptions;
  }

  private async load(thread: VisitedThread, readOptions: () => Options & ConnectionOptions): Promise<() => Runtime> {
    if (!thread.src?.trim()) refuse('invalid', `Give <${this.localName}> a src: the address of your server.`);
    const { adapter, create } = this.backend;
    await adapter.load();
    if (adapter.failed) {
      const message = `The code for <${this.localName}> could not be loaded. Check the connection, or reload the page.`;
      throw new Error(message, { cause: adapter.error });
    }
    return () => {
      // No server names a thread that lives in the page, so without `thread-id` it has its saved ID, or else its key.
      if (this.backend.save && !this.threadId) thread.id = historyIn(readOptions()).saved?.threadId ?? thread.key;
      return create(readOptions());
    };
  }
}
