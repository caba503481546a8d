import { createContext } from '@lit/context';

/** The `persist` key: whose conversations these are. Without one, no element stores anything. */
export const persistContext = createContext<string | undefined>(Symbol.for('ghost-ui.persist'));
