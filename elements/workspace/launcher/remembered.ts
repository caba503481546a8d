import { launcherItem } from '../../shared/stored/launcher-item.js';

/** What a launcher carries from page to page. */
export interface Remembered {
  readonly open?: boolean;
  /** The thread that the other fields are about. */
  readonly threadId?: string;
  /** The last message that the visitor has had before them. */
  readonly seenId?: string;
  readonly unread?: number;
  /** A reply was under way, so the next page has to connect in order to see it end. */
  readonly isReplying?: boolean;
  /** The connection tag's feed was open, so the next page has to connect in order to hear it. */
  readonly hasFeed?: boolean;
}

/** It is in `localStorage`, which a page can read with no database code. Without a key or with no storage, it lasts for this page. */
export class LauncherMemory {
  private inPage: Remembered = {};
  private isStored: boolean;

  constructor(readonly key: string | undefined) {
    this.isStored = !!key;
  }

  read(): Remembered {
    try {
      return this.isStored
        ? { ...(JSON.parse(localStorage.getItem(launcherItem(this.key!))!) as object) }
        : this.inPage;
    } catch {
      return this.inPage;
    }
  }

  write(change: Remembered): void {
    const json = JSON.stringify((this.inPage = { ...this.read(), ...change }));
    if (!this.isStored) return;
    try {
      if (json === '{}') localStorage.removeItem(launcherItem(this.key!));
      else localStorage.setItem(launcherItem(this.key!), json);
    } catch {
      this.isStored = false;
    }
  }
}
