import { createId } from '../../../runtime/id.js';
import type { Place, ViewRecord } from './database.js';
import { decode, encode, type Encoded } from './encoding.js';
import { leaveChange, type Change } from './journal.js';
import { onNews, type News } from './news.js';
import { applyChange, inTurn, readFiles, readRecords, writeFile } from './records.js';
import { tabId } from './tab-id.js';

/** How a view gives and takes one value. The value is JSON data, which may also hold files and maps. */
export interface Source<Value> {
  /** What the view holds now, or `undefined` if there is nothing to keep. */
  read(): Value | undefined;
  /** Shows a value in place of what the view holds. `undefined` empties it. */
  restore(value: Value | undefined): void;
  /** Joins the stored value to what was entered before that had been read. Without it, what was entered wins. */
  merge?(stored: Value): void;
  /** Whether a stored value has the form that `restore` needs. The default is that it has, unless `restore` throws. */
  isReadable?(stored: unknown): boolean;
  /** Tells the reader that something was stored and cannot be shown. */
  onUnreadable?(): void;
  /** Whether a value that has gone was sent, which takes it from other tabs too. The default is that it was. */
  wasSent?(): boolean;
}

interface Found {
  readonly record: ViewRecord;
  readonly files: ReadonlyMap<string, File>;
}

/**
 * Keeps one value of a view in step with the database.
 *
 * A tab shows the record that it wrote itself, or else a copy of the newest. A copy follows its original until the reader
 * changes it. The original is then replaced, and if its tab is still open, that tab stores its own value again.
 */
export class StoredValue<Value = unknown> {
  /** What the view held when it was last read. */
  private current?: Encoded;
  /** The records that the next write replaces. */
  private recordIds: string[] = [];
  private isLoaded = false;
  private isCopy = false;
  private isUnsaved = false;
  private isWriting = false;
  private wasSent = false;
  /** Rises when a read or a write that is under way must come to nothing. */
  private generation = 0;
  /** Files that did not fit, and are not tried again at each keystroke. */
  private readonly refusedFiles = new WeakSet<File>();
  /** While the page is hidden for good or in the browser's cache: the name of its change in the journal. */
  private leftId?: string;
  private listening?: AbortController;

  /** `onOutcome` gets the error of each write that failed, and nothing for one that succeeded. */
  constructor(
    private readonly place: Place,
    private readonly source: Source<Value>,
    private readonly onOutcome: (error?: unknown) => void,
  ) {}

  /** Neither the view nor this tab's record holds anything, and no read or write is under way. */
  get isEmpty(): boolean {
    return this.isLoaded && !this.current && !this.isUnsaved && !this.isWriting && this.source.read() === undefined;
  }

  /** Shows the stored value, and from then on follows the view and the other tabs. */
  open(): void {
    if (this.listening) return;
    const { signal } = (this.listening = new AbortController());
    signal.addEventListener('abort', onNews(this.handleNews));
    addEventListener('pagehide', this.handlePageHide, { signal });
    addEventListener('pageshow', this.handlePageShow, { signal });
    void this.load();
  }

  /** Reads the view, and stores its value if that has changed. */
  save(): void {
    if (!this.listening || !this.isLoaded || !this.readView()) return;
    if (this.leftId) this.leave(this.leftId);
    else this.writeSoon();
  }

  /** Stops following. What has been read from the view is still stored. */
  close(): void {
    this.listening?.abort();
    this.listening = undefined;
  }

  /** Returns whether the value has changed. */
  private readView(): boolean {
    const value = encode(this.source.read());
    if (value?.json === this.current?.json) return false;
    this.current = value;
    this.isCopy = false;
    this.wasSent ||= !value && (this.source.wasSent?.() ?? true);
    return true;
  }

  private show(value: Value | undefined): void {
    this.source.restore(value);
    this.current = encode(this.source.read());
  }

  /** Shows the stored value. `recordId` names the record that a copy follows. */
  private async load(recordId?: string): Promise<void> {
    const { generation, current, listening } = this;
    try {
      const found = await inTurn(() => this.find(recordId));
      if (listening !== this.listening || generation !== this.generation) return;
      const isEdited = encode(this.source.read())?.json !== current?.json;
      if (this.isLoaded && (isEdited || this.isUnsaved)) return;
      this.isCopy = found?.record.tabId !== tabId();
      // The next write replaces a damaged record, but not one that a newer release can still read.
      this.recordIds = found && !found.record.version ? [found.record.id] : [];
      if (!this.takeIn(found, isEdited)) this.source.onUnreadable?.();
    } catch {
      // A database that cannot be opened holds nothing. The reader is told once there is something to lose.
    } finally {
      this.isLoaded ||= listening === this.listening;
      this.save();
    }
  }

  /** Returns `false` if the record is damaged, or a newer release wrote it. */
  private takeIn(found: Found | undefined, isEdited: boolean): boolean {
    try {
      if (found?.record.version) return false;
      const value = found && (decode({ json: found.record.json, files: found.files }) as Value);
      if (found && this.source.isReadable?.(value) === false) return false;
      if (isEdited && found) this.source.merge?.(value as Value);
      else if (!isEdited && found?.record.json !== this.current?.json) this.show(value);
      return true;
    } catch {
      return false;
    }
  }

  private async find(recordId?: string): Promise<Found | undefined> {
    const records = await readRecords(this.place);
    const record = records.find((each) => (recordId ? each.id === recordId : each.tabId === tabId())) ?? records[0];
    return record && { record, files: await readFiles(record) };
  }

  /** The change that stores the view's value. Its record counts as one to replace from now on, since it may be written. */
  private nextChange(): Change {
    const { place, current, recordIds: replaces, wasSent } = this;
    const record = current && {
      ...place,
      id: createId(),
      tabId: tabId(),
      savedAt: Date.now(),
      json: current.json,
      fileIds: [...current.files.keys()],
    };
    if (record) this.recordIds = [...replaces, record.id];
    return { ...place, record, replaces, wasSent };
  }

  private writeSoon(): void {
    this.isUnsaved = true;
    inTurn(() => this.write()).catch(this.onOutcome);
  }

  private async write(): Promise<void> {
    if (!this.isUnsaved) return;
    const { generation } = this;
    const fileError = await this.writeFiles();
    if (generation !== this.generation) return;
    const change = this.nextChange();
    this.isUnsaved = this.wasSent = false;
    this.isWriting = true;
    try {
      await applyChange(change);
      this.recordIds = this.recordIds.filter((id) => !change.replaces.includes(id));
    } catch (error) {
      this.recordIds = this.recordIds.filter((id) => id !== change.record?.id);
      this.isUnsaved ||= generation === this.generation;
      throw error;
    } finally {
      this.isWriting = false;
    }
    const files = [...(this.current?.files.values() ?? [])];
    if (fileError || !files.some((file) => this.refusedFiles.has(file))) this.onOutcome(fileError);
  }

  /** Returns the error of a file that could not be stored. The rest of the value is stored all the same. */
  private async writeFiles(): Promise<unknown> {
    let failure: unknown;
    for (let written; written !== this.current;) {
      written = this.current;
      for (const [id, file] of written?.files ?? []) {
        if (this.refusedFiles.has(file)) continue;
        await writeFile(this.place, id, file).catch((error: unknown) => {
          this.refusedFiles.add(file);
          failure = error;
        });
      }
    }
    return failure;
  }

  private empty(): void {
    this.generation++;
    this.isUnsaved = this.wasSent = false;
    this.recordIds = [];
    this.show(undefined);
  }

  private readonly handleNews = (news: News): void => {
    const { key, threadId, name } = this.place;
    if (news.key !== key || (news.threadId ?? threadId) !== threadId) return;
    if (news.type === 'clear') return this.empty();
    // A value that is being written is newer than any news, which may well be of that same write.
    if (news.name !== name || this.isWriting || this.isUnsaved) return;
    if (!news.replaces.some((id) => this.recordIds.includes(id))) return;
    if (news.wasSent || (this.isCopy && !news.recordId)) return this.empty();
    if (!this.isCopy) return this.writeSoon();
    this.recordIds = [news.recordId!];
    void this.load(news.recordId);
  };

  private readonly handlePageHide = (): void => {
    const hasChanged = this.readView();
    this.isLoaded = true;
    this.leftId = createId();
    if (hasChanged || this.isUnsaved || this.isWriting) this.leave(this.leftId);
  };

  private readonly handlePageShow = ({ persisted }: PageTransitionEvent): void => {
    this.leftId = undefined;
    if (persisted) void this.load();
  };

  private leave(id: string): void {
    if (!leaveChange(id, this.nextChange())) return this.writeSoon();
    this.generation++;
    this.isUnsaved = this.wasSent = false;
  }
}
