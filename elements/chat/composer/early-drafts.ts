import type { ReactiveController, ReactiveElement } from 'lit';
import { takeEarlyDrafts } from '../../shared/stored/journal.js';
import type { Drafts } from './drafts.js';

/** Shows each `EarlyDraft` that was left under the key. Its thread may never have been stored, so it joins the draft on screen. */
export class EarlyDrafts implements ReactiveController {
  private takenKey?: string;

  constructor(
    private readonly host: ReactiveElement,
    private readonly drafts: Drafts,
    private readonly key: () => string | undefined,
  ) {
    host.addController(this);
  }

  hostUpdated(): void {
    const key = this.key();
    const draft = this.drafts.current;
    if (!key || key === this.takenKey || !draft.threadId || !this.host.isConnected) return;
    this.takenKey = key;
    for (const { text, mentions } of takeEarlyDrafts(key)) {
      // A page that the browser kept in memory still has the text.
      if (!draft.text.includes(text)) draft.giveBack(text, [], mentions);
    }
  }
}
