import { ContextProvider } from '@lit/context';
import { css, html, isServer, LitElement, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { emit } from '../../../elements/shared/base/events.js';
import { chatRuntimeContext } from '../../../elements/shared/controllers/context.js';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import { refuse } from '../../../runtime/error.js';
import { createId } from '../../../runtime/id.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { resolveHeaders, type HttpOptions } from '../../adapters/shared/http.js';
import type { SavedThread } from '../../adapters/shared/saved.js';
import { createClient, type Client } from './client.js';
import { defined, sameSettings, withLatestCallbacks } from './settings.js';

declare module '../../../elements/shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-ready': { readonly store: ChatRuntimeStore };
    'ghost-thread-id': { readonly threadId: string };
  }
}

/** An adapter's options, less those that the tag supplies. */
export type TagOptions<Options> = Omit<
  Options,
  'url' | 'client' | 'store' | 'threadId' | 'onThreadId' | 'revision' | 'headers' | 'fetch'
>;

/** What the tag adds to `options` when it creates a runtime. */
export interface ConnectionOptions extends HttpOptions {
  readonly url: string;
  readonly revision: number;
  readonly threadId?: string;
  readonly onThreadId: (threadId: string) => void;
}

export interface Backend<Options, Runtime> {
  readonly load: () => Promise<(options: Options & ConnectionOptions) => Runtime>;
  /** For a thread that lives in the page: what another runtime needs to continue it. */
  readonly save?: (runtime: Runtime) => SavedThread<unknown>;
}

interface Thread {
  readonly src?: string;
  /** The ID that the views know it by. */
  readonly key: string;
  /** The ID that the server knows it by, once there is one. */
  id?: string;
  /** Its history, as the last runtime left it. */
  saved?: SavedThread<unknown>;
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
export abstract class GhostConnection<Options extends object, Runtime extends OwnedRuntime> extends LitElement {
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
  /** The adapter's other options. A change applies between runs, and keeps the thread. */
  @property({ attribute: false }) options?: Options;

  protected abstract readonly backend: Backend<Options, Runtime>;

  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });
  /** The keys of threads that the server named, so that their drafts are found again. */
  private readonly keys = new Map<string, string>();
  private thread?: Thread;
  private client?: Client<Runtime>;
  private revision = 0;
  /** What the runtime was created with. */
  private applied?: Options;
  private awaitsIdle = false;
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
    this.threadId = this.thread = undefined;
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

  protected override willUpdate(changed: PropertyValues): void {
    const id = this.threadId || undefined;
    // The host may hand back the ID that the current thread was given, here or by the server.
    if (this.backend.save && this.thread && id === this.thread.key) this.thread.id = id;
    if (changed.has('threadId') && (changed.get('threadId') || undefined) !== id && id !== this.thread?.id)
      this.thread = undefined;
    if (isServer || !this.isConnected) return;

    const thread = this.thread && this.thread.src === this.src ? this.thread : this.nextThread(id);
    const value = historyIn(this.options);
    if (!sameSettings(this.history?.value, value)) this.history = { value, key: thread.key };
    if (thread !== this.thread || this.client?.closed) return this.open(thread);

    const outdated = !!this.applied && !sameSettings(this.applied, this.settings());
    this.awaitsIdle = outdated && this.isRunning();
    if (outdated && !this.awaitsIdle) this.open(thread);
  }

  override render() {
    return html`<slot></slot>`;
  }

  private isRunning(): boolean {
    return !!this.store && isBusy(this.store.getSnapshot().controller.status);
  }

  private settings(): Options {
    const classifyReasoning = this.reasoning?.toLowerCase() === 'summary' ? asSummary : undefined;
    const given = defined({ classifyReasoning, fetch: this.fetch, ...this.attributeOptions() });
    return { ...this.options, ...given, ...this.currentHistory() } as Options;
  }

  /** Once a thread has messages, its runtime knows them best, and the host's copy changes nothing. */
  private currentHistory(): History {
    const { history, thread, applied } = this;
    if (applied && this.runtime?.getSnapshot().messages.length) return historyIn(applied);
    return historyIn(thread?.saved ? thread : history?.key === thread?.key ? history?.value : undefined);
  }

  private nextThread(id: string | undefined): Thread {
    const { thread, src } = this;
    // A thread that never began goes on under the next address, and its draft with it.
    const unused = thread && !thread.id && !this.store?.getSnapshot().messages.length;
    return { src, id, key: id ? (this.keys.get(id) ?? id) : unused ? thread.key : createId() };
  }

  private close(): void {
    const { runtime, thread } = this;
    if (thread && runtime?.getSnapshot().messages.length) thread.saved = this.backend.save?.(runtime);
    this.client?.close();
  }

  private open(thread: Thread): void {
    const messages = thread === this.thread ? this.store!.getSnapshot().messages : [];
    this.close();
    this.thread = thread;
    this.applied = undefined;
    const revision = this.revision++;
    const client = createClient({
      identity: { threadId: thread.key, revision },
      messages,
      expectsHistory: !!thread.id && !this.backend.save,
      load: () => this.load(thread, revision),
      onReady: () => emit(this, 'ghost-ready', { store: client.store }),
      onError: (error) => emit(this, 'ghost-error', { error }),
    });
    client.store.subscribe(() => {
      if (this.awaitsIdle && !this.isRunning()) this.requestUpdate();
    });
    this.client = client;
    this.provider.setValue(client.store);
    client.open();
  }

  private async load(thread: Thread, revision: number): Promise<() => Runtime> {
    const url = thread.src?.trim() || refuse('invalid', `Give <${this.localName}> a src: the address of your server.`);
    const create = await this.backend.load().catch((cause: unknown) => {
      throw new Error(
        `The code for <${this.localName}> could not be loaded. Check the connection, or reload the page.`,
        {
          cause,
        },
      );
    });
    return () => {
      this.applied = this.settings();
      const pageId = thread.id ?? historyIn(this.applied).saved?.threadId ?? thread.key;
      return create({
        ...withLatestCallbacks(() => this.settings()),
        url,
        revision,
        headers: () => resolveHeaders(this),
        threadId: this.backend.save ? pageId : thread.id,
        onThreadId: (threadId) => {
          thread.id = threadId;
          this.keys.set(threadId, thread.key);
          if (thread === this.thread) emit(this, 'ghost-thread-id', { threadId });
        },
      });
    };
  }
}
