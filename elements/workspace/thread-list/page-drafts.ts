import { createContext } from '@lit/context';

/** The threads whose drafts an app's composer holds. A list needs this only without a `persist` key, when storage knows of none. */
export const pageDraftsContext = createContext<ReadonlySet<string> | undefined>(Symbol.for('ghost-ui.page-drafts'));
