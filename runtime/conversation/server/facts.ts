// What the page knows about a server's thread that the server does not.

import { NO_FACTS, withFacts, type Facts } from '../../adapter/facts.js';
import type { OutsideMessage } from '../outside.js';

/** Lays the engine's facts over the driver's. The result keeps its reference while all that it is made from does. */
export function createFactsMerger() {
  let last: { given: Facts; own: Facts; cutId?: string; merged: Facts } | undefined;
  return (given: Facts, own: Facts, cutId: string | undefined): Facts => {
    if (last?.given === given && last.own === own && last.cutId === cutId) return last.merged;
    const joined = [...own].reduce((facts, [id, fact]) => withFacts(facts, id, fact), given);
    last = { given, own, cutId, merged: cutId ? withFacts(joined, cutId, { ending: 'disconnected' }) : joined };
    return last.merged;
  };
}

/** A message that shows in this page only, with the IDs of the server's records before it, oldest first. */
export interface PlacedMessage {
  readonly message: OutsideMessage;
  readonly after: readonly (string | undefined)[];
}

/** Puts each message after the nearest record that came before it and that the server still has. */
export function factsOfPlaced(placed: readonly PlacedMessage[], ids: readonly (string | undefined)[]): Facts {
  const present = new Set(ids);
  return placed.reduce((facts, { message, after }) => {
    const anchorId = after.findLast((id) => id && present.has(id)) ?? '';
    return withFacts(facts, anchorId, { followedBy: [...(facts.get(anchorId)?.followedBy ?? []), message] });
  }, NO_FACTS);
}
