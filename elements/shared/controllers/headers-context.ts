import { createContext } from '@lit/context';

/** Gives the headers that a request to this address may carry. */
export type HeadersFor = (address: string) => Promise<Headers>;

/** Carries a connection tag's `headers` to the elements that make requests of their own. */
export const headersContext = createContext<HeadersFor | undefined>(Symbol.for('ghost-ui.headers'));
