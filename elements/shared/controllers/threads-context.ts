import { createContext } from '@lit/context';
import type { Threads } from '../../../runtime/threads/model.js';

/** Carries a connection tag's set of threads. Another address or another `persist` key brings another set. */
export const threadsContext = createContext<Threads | undefined>(Symbol.for('ghost-ui.threads'));
