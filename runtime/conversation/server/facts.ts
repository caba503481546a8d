import { withFacts, type Facts } from '../../adapter/facts.js';

/** Lays the engine's facts over the driver's. The result keeps its reference while all that it is made from does. */
export function createFactsMerger() {
  let last: { given: Facts; own: Facts; cutId?: string; merged: Facts } | undefined;
  return (given: Facts, own: Facts, cutId: string | undefined): Facts => {
    if (last?.given === given && last.own === own && last.cutId === cutId) return last.merged;
    const joined = new Map(given);
    for (const [id, fact] of own) joined.set(id, { ...given.get(id), ...fact });
    last = { given, own, cutId, merged: cutId ? withFacts(joined, cutId, { ending: 'disconnected' }) : joined };
    return last.merged;
  };
}
