import type { ReactiveController } from 'lit';
import { emit } from '../base/events.js';
import type { GhostElement } from '../base/ghost-element.js';
import { StoredValue, type Source } from './stored-value.js';

export interface Kept<Value> extends Source<Value> {
  readonly threadId: string;
  /** Tells apart the values of one thread. */
  readonly name: string;
}

/** The stored values of one element, under the key that it has now. */
export class StoredValues implements ReactiveController {
  /** The last read or write failed. */
  hasFailed = false;

  private key?: string;
  private readonly values = new Map<string, { kept: Kept<unknown>; stored: StoredValue }>();

  constructor(
    private readonly host: GhostElement,
    private readonly currentKey: () => string | undefined,
  ) {
    host.addController(this);
  }

  keep(kept: Kept<unknown>): void {
    this.hostUpdate();
    const { key } = this;
    const { threadId, name } = kept;
    const id = JSON.stringify([threadId, name]);
    if (!key || this.values.has(id)) return;
    this.values.set(id, { kept, stored: new StoredValue({ key, threadId, name }, kept, this.handleOutcome) });
  }

  save(): void {
    for (const { stored } of this.values.values()) stored.save();
  }

  hostUpdate(): void {
    const key = this.currentKey();
    if (key === this.key || !this.host.isConnected) return;
    this.key = key;
    for (const { kept, stored } of this.values.values()) {
      stored.close();
      kept.restore(undefined);
    }
    this.values.clear();
  }

  private readonly handleOutcome = (error?: unknown): void => {
    if (!!error === this.hasFailed) return;
    this.hasFailed = !!error;
    if (error) emit(this.host, 'ghost-error', { error });
    this.host.requestUpdate();
  };
}
