// What a composer loads once it has a `persist` key.
export { EarlyDrafts } from './early-drafts.js';
export { StoredChoices } from './stored-choices.js';
export { StoredDrafts } from './stored-drafts.js';
