// This is apart from `mentions.ts`, because the first load needs nothing else of mentions.

import type { Mention } from './model/mentions.js';

/** The mentions of a text that has moved by `distance` characters. */
export function moved(mentions: readonly Mention[], distance: number): Mention[] {
  return mentions.map((mention) => ({ ...mention, start: mention.start + distance }));
}
