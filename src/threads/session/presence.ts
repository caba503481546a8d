// Tells whether the page that has claimed a thread is still there. It needs no lock, so it works on plain HTTP too.

import { createId } from '../../../runtime/id.js';
import type { ThreadClaim } from '../../../runtime/threads/storage.js';
import { writeNote } from '../notes.js';
import { readNote } from '../remembered.js';
import type { Place } from '../storage/place.js';
import { onPageEvent } from '../storage/tabs.js';

const PING_MS = 1000;
/** How many pings may go unanswered. They are counted, because a page that slept through the time has learned nothing. */
const TAB_PATIENCE = 5;
/** Another device hears no ping. It writes at least every `HEARTBEAT_MS`, and is watched for that. */
const DEVICE_PATIENCE = 20;
export const HEARTBEAT_MS = 5000;
/** A claim that is this old has no owner on another device, even if the clocks differ a little. */
const ABANDONED_MS = 120_000;
const LEFT_NOTE = 'left';
const LEFT_REMEMBERED = 16;

interface PresenceHost {
  readonly place: Place;
  readonly signal: AbortSignal;
  readonly wantsClaim: () => boolean;
  /** Reads the record again. */
  readonly poll: () => void;
  readonly onChange: () => void;
  /** The reader has pressed Stop in another tab. */
  readonly onStop: () => void;
}

export function createPresence({ place, signal, wantsClaim, poll, onChange, onStop }: PresenceHost) {
  const { tabs, persist = '' } = place;
  let me = createId();
  let claim: ThreadClaim | undefined;
  let isHeldElsewhere = false;
  let isInThisBrowser = false;
  let unanswered = 0;
  let timer: ReturnType<typeof setInterval> | undefined;

  function leftOwners(): unknown[] {
    const owners = readNote(persist, LEFT_NOTE);
    return Array.isArray(owners) ? owners : [];
  }

  function setHeld(isHeld: boolean): void {
    unanswered = 0;
    if (isHeld === isHeldElsewhere) return;
    isHeldElsewhere = isHeld;
    clearInterval(timer);
    if (!isHeld || signal.aborted) return;
    timer = setInterval(ping, PING_MS);
    tabs.tell({ type: 'ping', owner: claim!.owner });
  }

  function ping(): void {
    const mayBeFar = !isInThisBrowser && Date.now() - claim!.at < ABANDONED_MS;
    if (++unanswered > (mayBeFar ? DEVICE_PATIENCE : TAB_PATIENCE)) {
      setHeld(false);
      return poll();
    }
    tabs.tell({ type: 'ping', owner: claim!.owner });
    if (mayBeFar) poll();
  }

  /** Spares the other tabs, and this tab's next page, the wait for an answer that cannot come. */
  function leave(): void {
    if (place.kind === 'memory' || (claim?.owner !== me && !wantsClaim())) return;
    writeNote(persist, LEFT_NOTE, [...leftOwners(), me].slice(-LEFT_REMEMBERED));
    tabs.tell({ type: 'left', owner: me });
  }

  tabs.listen((news) => {
    if (!('owner' in news)) return;
    if (news.owner === me) {
      if (news.type === 'ping' && wantsClaim()) tabs.tell({ type: 'pong', owner: me });
      if (news.type === 'stop') onStop();
    } else if (news.owner === claim?.owner && (news.type === 'pong' || news.type === 'left')) {
      const hasChanged = !isInThisBrowser || isHeldElsewhere !== (news.type === 'pong');
      isInThisBrowser = true;
      setHeld(news.type === 'pong');
      if (hasChanged) onChange();
    }
  }, signal);
  onPageEvent('pagehide', leave, signal);
  // A page that comes back from the browser's cache has been taken for gone, so it goes on under a new name.
  onPageEvent('pageshow', () => void (leftOwners().includes(me) && (me = createId())), signal);
  signal.addEventListener('abort', () => clearInterval(timer));

  return {
    /** Takes note of the claim in the latest record. */
    see(next: ThreadClaim | undefined): void {
      const before = claim;
      claim = next;
      if (next?.owner !== before?.owner) isInThisBrowser = place.kind === 'browser';
      else if (next?.at === before?.at) return;
      setHeld(!!next && next.owner !== me && !leftOwners().includes(next.owner));
    },
    newClaim: (): ThreadClaim => ({ owner: me, at: Date.now() }),
    isMine: () => claim?.owner === me,
    isHeldElsewhere: () => isHeldElsewhere,
    canStopOwner: () => isHeldElsewhere && isInThisBrowser,
    stopOwner: () => claim && tabs.tell({ type: 'stop', owner: claim.owner }),
  };
}

export type Presence = ReturnType<typeof createPresence>;
