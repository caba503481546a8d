import type { ReactiveController } from 'lit';
import { emit } from '../base/events.js';
import type { GhostElement } from '../base/ghost-element.js';
import { StoredValue, type Source } from './stored-value.js';

export interface Kept<Value> extends Source<Value> {
  readonly threadId: string;
  /** Tells apart the values of one thread. */
  readonly name: string;
}

const inPage = new Set<StoredValues>();

/** Has the elements that can show it tell the reader that a value under this key could not be stored. */
export function showFailure(key: string): void {
  for (const values of inPage) if (values.key === key) values.onFailure?.();
}

/** The stored values of one element, under the key that it has now. Each is read after every update of the element. */
export class StoredValues implements ReactiveController {
  key?: string;
  private hasFailed = false;
  /** The thread that the element last asked to keep a value of. */
  private shownThreadId?: string;
  private readonly values = new Map<string, { kept: Kept<unknown>; stored: StoredValue }>();

  /** `onFailure` is called when storing starts to fail, and not again until it has worked. */
  constructor(
    private readonly host: GhostElement,
    private readonly currentKey: () => string | undefined,
    readonly onFailure?: () => void,
  ) {
    host.addController(this);
  }

  keep(kept: Kept<unknown>): void {
    this.hostUpdate();
    const { key } = this;
    const { threadId, name } = kept;
    const id = JSON.stringify([threadId, name]);
    if (!key || !this.host.isConnected) return;
    if (threadId) this.shownThreadId = threadId;
    if (!this.values.has(id))
      this.values.set(id, { kept, stored: new StoredValue({ key, threadId, name }, kept, this.handleOutcome) });
    this.values.get(id)!.stored.open();
  }

  hostConnected(): void {
    inPage.add(this);
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    inPage.delete(this);
    this.close();
  }

  private close(): void {
    for (const { stored } of this.values.values()) {
      stored.save();
      stored.close();
    }
  }

  hostUpdate(): void {
    const key = this.currentKey();
    if (key === this.key || !this.host.isConnected) return;
    this.key = key;
    this.close();
    for (const { kept } of this.values.values()) kept.restore(undefined);
    this.values.clear();
  }

  hostUpdated(): void {
    if (!this.host.isConnected) return;
    for (const { kept, stored } of this.values.values()) {
      // An empty value of a thread that is not shown stops listening, or each thread ever shown would add listeners.
      if (kept.threadId && kept.threadId !== this.shownThreadId && stored.isEmpty) stored.close();
      else stored.open();
      stored.save();
    }
  }

  private readonly handleOutcome = (error?: unknown): void => {
    const isNewFailure = !!error && !this.hasFailed;
    this.hasFailed = !!error;
    if (!isNewFailure) return;
    emit(this.host, 'ghost-error', { error });
    if (this.key) showFailure(this.key);
  };
}
