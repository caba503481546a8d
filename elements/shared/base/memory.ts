import type { ReactiveControllerHost } from 'lit';

/**
 * What the reader has done with one view: opened it, typed in it, decided it. The thread keeps these
 * records, so they outlive the view when it is scrolled away or the thread is switched.
 */
export interface ViewMemory {
  /** Set only by the reader's own toggle. */
  open?: boolean;
}

const views = new WeakMap<object, WeakRef<ReactiveControllerHost>>();

/** Call while drawing from a record, so that `redraw` finds this view. */
export function drawsFrom(memory: object, view: ReactiveControllerHost): void {
  if (views.get(memory)?.deref() !== view) views.set(memory, new WeakRef(view));
}

/** Updates the view that shows a record now, which may not be the one that changed it. */
export function redraw(memory: object): void {
  views.get(memory)?.deref()?.requestUpdate();
}

let bankCount = 0;

/** By key, created on first use. */
export class MemoryBank<Entry extends object = ViewMemory> extends Map<string, Entry> {
  /** Tells banks apart in a key. */
  readonly id = ++bankCount;

  constructor(private readonly create: () => Entry = () => ({}) as Entry) {
    super();
  }

  for(key: string): Entry {
    if (!this.has(key)) this.set(key, this.create());
    return this.get(key)!;
  }
}
