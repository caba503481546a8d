import { createId } from '../../../runtime/id.js';

const NAME = 'ghost-ui:tab';
let id: string | undefined;

/** Names this tab across reloads and pages. Where `sessionStorage` is blocked, each page counts as a new tab. */
export function tabId(): string {
  try {
    id ??= sessionStorage.getItem(NAME) ?? createId();
    sessionStorage.setItem(NAME, id);
  } catch {
    id ??= createId();
  }
  return id;
}
