/**
 * What the reader has done with one view: opened it, typed in it, decided it. The thread keeps these
 * records, so they outlive the view when it is scrolled away or the thread is switched.
 */
export interface ViewMemory {
  /** Set only by the reader's own toggle. */
  open?: boolean;
}

/** By key, created on first use. */
export class MemoryBank<Entry extends object = ViewMemory> extends Map<string, Entry> {
  constructor(private readonly create: () => Entry = () => ({}) as Entry) {
    super();
  }

  for(key: string): Entry {
    if (!this.has(key)) this.set(key, this.create());
    return this.get(key)!;
  }
}
