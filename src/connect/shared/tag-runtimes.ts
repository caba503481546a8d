// Makes a connection tag's runtimes, and works out their options from the tag's.

import { deepEqual } from '../../../runtime/equal.js';
import { resolveHeaders, type HttpOptions } from '../../adapters/shared/http.js';
import { historyIn, type Backend, type ConnectionOptions, type History, type TagRuntime } from './backend.js';
import { defined, withStableCallbacks } from './settings.js';
import type { VisitedThread } from './visits.js';

interface Tag<Options> extends HttpOptions {
  readonly options?: Options;
  readonly reasoning?: string;
}

interface TagLink<Options, Runtime> {
  readonly backend: () => Backend<Options, Runtime>;
  readonly attributeOptions: () => Partial<Options>;
  /** A server has named the thread. */
  readonly onNamed: (thread: VisitedThread, threadId: string) => void;
}

const asSummary = () => 'summary' as const;

export class TagRuntimes<Options extends object, Runtime extends TagRuntime> {
  /** For each runtime, the function that gives its options as they are now. */
  private readonly optionReaders = new WeakMap<object, () => Options & ConnectionOptions>();
  /** The history in `options`, and the thread that it was given for. No other thread starts with it. */
  private history?: { readonly value: History; readonly key: string };

  constructor(
    private readonly tag: Tag<Options>,
    private readonly link: TagLink<Options, Runtime>,
  ) {}

  /** If the history in the tag's `options` has changed, it belongs to this thread from now on. Returns whether it has. */
  noteHistory(thread: VisitedThread): boolean {
    const value = historyIn(this.tag.options);
    const isNew = !deepEqual(this.history?.value, value);
    if (isNew) this.history = { value, key: thread.key };
    return isNew;
  }

  create(thread: VisitedThread, revision: number): Runtime {
    const backend = this.link.backend();
    const readOptions = withStableCallbacks(() => this.optionsFor(thread, revision));
    // No server names a thread that lives in the page, so a new one has its saved ID, or else its key.
    if (backend.save) thread.id ??= historyIn(readOptions()).saved?.threadId ?? thread.key;
    const runtime = backend.create(readOptions());
    this.optionReaders.set(runtime, readOptions);
    return runtime;
  }

  optionsOf(runtime: object): Options & ConnectionOptions {
    return this.optionReaders.get(runtime)!();
  }

  private optionsFor(thread: VisitedThread, revision: number): Options & ConnectionOptions {
    const { tag, link } = this;
    const classifyReasoning = tag.reasoning?.toLowerCase() === 'summary' ? asSummary : undefined;
    const history = thread.saved ? thread : this.history?.key === thread.key ? this.history.value : undefined;
    const connection: ConnectionOptions = {
      url: thread.src!.trim(),
      key: thread.key,
      revision,
      threadId: thread.id ?? (link.backend().save && thread.key),
      headers: () => resolveHeaders(tag),
      onThreadId: (threadId) => {
        thread.id = threadId;
        link.onNamed(thread, threadId);
      },
    };
    const attributes = defined({ classifyReasoning, fetch: tag.fetch, ...link.attributeOptions() });
    // The tag's set stores the thread, and so the runtime must not.
    const unstored = { persist: undefined, storage: undefined };
    return { ...tag.options, ...attributes, ...historyIn(history), ...connection, ...unstored } as never;
  }
}
