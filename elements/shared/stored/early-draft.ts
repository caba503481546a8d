import type { Mention } from '../../../runtime/model/mentions.js';

/** Begins the name in `localStorage` of each early draft. */
export const EARLY_DRAFT = 'ghost-ui:early-draft:';

/** What a composer held when its page was left before the code that stores drafts had arrived. */
export interface EarlyDraft {
  readonly key: string;
  readonly text: string;
  readonly mentions?: readonly Mention[];
}
