import type { ReactiveController } from 'lit';
import { isGhostElement, type GhostElement } from '../../shared/base/ghost-element.js';
import { closestComposed } from '../../shared/base/tree.js';
import { EARLY_DRAFT, type EarlyDraft } from '../../shared/stored/early-draft.js';
import type { Drafts, SavedDrafts } from './drafts.js';

interface Entry {
  /** Tells the composers of one page apart. Those with the same place are matched in order. */
  readonly place: string;
  readonly drafts: SavedDrafts;
}

const connected = new Set<DraftHandover>();
/** What the last load of this page left, and no composer has taken yet. */
let waiting: Entry[] | undefined;
let isLeaving = false;

const keyOf = (address: string) => `ghost-drafts:${address.split('#')[0]}`;

/** Reads and deletes what was left under an address. Storage can be blocked, and then there is nothing. */
function takeEntries(address: string): Entry[] {
  try {
    const entries = sessionStorage.getItem(keyOf(address)) ?? '[]';
    sessionStorage.removeItem(keyOf(address));
    return JSON.parse(entries) as Entry[];
  } catch {
    return [];
  }
}

function leaveEntries(): void {
  const entries = [...[...connected].map((handover) => handover.entry), ...waiting!];
  isLeaving = true;
  try {
    for (const handover of connected) handover.leaveEarlyDraft();
    if (entries.some(({ drafts }) => drafts.some(({ text }) => text)))
      sessionStorage.setItem(keyOf(location.href), JSON.stringify(entries));
  } catch {
    // Storage is blocked or full, and the page is going: there is no one to tell.
  }
}

function start(): Entry[] {
  addEventListener('pagehide', leaveEntries);
  // A page that the browser kept in memory comes back with its drafts.
  addEventListener('pageshow', ({ persisted }) => {
    isLeaving = false;
    if (persisted) takeEntries(location.href);
  });
  const [navigation] = performance.getEntriesByType('navigation') as PerformanceNavigationTiming[];
  const entries = takeEntries(navigation?.name ?? location.href);
  return navigation?.type === 'reload' || navigation?.type === 'back_forward' ? entries : [];
}

/**
 * Hands the text of a composer's drafts, through `sessionStorage`, to a reload of the same page or a return to it by Back.
 * Drafts that are stored under a `persist` key are not handed over, since the next page may have another key.
 */
export class DraftHandover implements ReactiveController {
  private readonly earlyName = EARLY_DRAFT + Math.random();

  /** `isStored` tells whether the code that stores drafts under the `persist` key has taken over. */
  constructor(
    private readonly host: GhostElement & { autocomplete?: string; name?: string },
    private readonly drafts: Drafts,
    private readonly persist: () => string | undefined,
    private readonly isStored: () => boolean,
  ) {
    host.addController(this);
  }

  get entry(): Entry {
    return { place: this.place, drafts: this.isOff ? [] : this.drafts.save() };
  }

  private get place(): string {
    let outer: GhostElement = this.host;
    while (isGhostElement(outer.drawnBy)) outer = outer.drawnBy;
    return [outer.localName, outer.id, this.host.name].join();
  }

  private get isOff(): boolean {
    const { host } = this;
    if (this.persist()) return true;
    return (host.autocomplete ?? closestComposed(host, '[autocomplete]')?.getAttribute('autocomplete')) === 'off';
  }

  hostUpdated(): void {
    if (this.host.isConnected) connected.add(this);
    // A message that was waiting to be sent comes back to its draft as the page is left.
    if (isLeaving) leaveEntries();
  }

  hostConnected(): void {
    if (this.host.hasUpdated) connected.add(this);
  }

  hostDisconnected(): void {
    connected.delete(this);
  }

  leaveEarlyDraft(): void {
    const key = this.persist();
    const draft = this.drafts.save()[0]!;
    if (key && draft.text && !this.isStored())
      localStorage.setItem(this.earlyName, JSON.stringify({ ...draft, key } satisfies EarlyDraft));
  }

  /** The composer calls this in its first update, before it follows a thread. */
  restore(): void {
    waiting ??= start();
    const index = waiting.findIndex(({ place }) => place === this.place);
    const [entry] = index < 0 ? [] : waiting.splice(index, 1);
    if (entry && !this.isOff) this.drafts.restore(entry.drafts);
  }
}
