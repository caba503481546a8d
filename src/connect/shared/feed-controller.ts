import type { LitElement, ReactiveController } from 'lit';
import { emit } from '../../../elements/shared/base/events.js';
import { lazy } from '../../../elements/shared/lazy/lazy.js';
import { shallowEqual } from '../../../runtime/equal.js';
import type { TagRuntime } from './backend.js';
import { httpOptionsFor, type TagServer } from './same-origin.js';

interface Tag extends LitElement, TagServer {
  readonly feed?: string;
  readonly persist?: string;
  readonly runtime?: TagRuntime;
}

const feedCode = lazy(() => import('./feed.js'), 'followFeed');

/** Keeps a connection tag's `feed` joined to the thread on screen. */
export class FeedController implements ReactiveController {
  private followed?: { readonly url?: string; readonly runtime?: TagRuntime };
  private lifetime?: AbortController;

  constructor(
    private readonly tag: Tag,
    private readonly threadId: () => string | undefined,
  ) {
    tag.addController(this);
  }

  hostUpdated(): void {
    this.sync();
  }

  /** Call it whenever the tag's `runtime` may have changed. */
  sync(): void {
    const { tag, threadId } = this;
    const { feed: url, runtime, persist } = tag;
    if (shallowEqual(this.followed, { url, runtime })) return;
    this.followed = { url, runtime };
    this.lifetime?.abort();
    if (!url) return;
    void feedCode.load();
    if (!runtime) return;

    const { signal } = (this.lifetime = new AbortController());
    const onError = (error: unknown) => void emit(tag, 'ghost-error', { error });
    const http = () => httpOptionsFor(url, tag);
    const follow = () => feedCode.value?.followFeed({ url, runtime, threadId, http, persist, onError }, signal);
    if (feedCode.value) return follow();
    const unsubscribe = feedCode.subscribe(() => (feedCode.failed ? onError(feedCode.error) : follow()));
    signal.addEventListener('abort', unsubscribe);
  }
}
