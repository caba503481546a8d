import type { ResponseFields, RetryRequest } from '../model/commands.js';
import type { Fields } from './options.js';

/** Remembers the reader's `fields` of the last turn that began in this page, for each of that turn's requests. */
export function createTurnFields() {
  /** There are none after a reload. */
  let fields: Fields | undefined;

  return {
    read: (): Fields => fields ?? {},
    beginTurn(given?: Fields): void {
      fields = given ?? {};
    },
    /** Wraps a retry or an edit. One that names no fields keeps the last ones. */
    forTurn<Request extends RetryRequest | undefined>(command?: (request: Request) => unknown) {
      if (!command) return undefined;
      return (request: Request) => {
        fields = request?.fields ?? fields;
        return command(request);
      };
    },
    /** Wraps a response, which goes on with its turn's fields. Its own stand in where those are not known, and are not stored with it. */
    forResponse<Response extends ResponseFields>(command: (response: Omit<Response, 'fields'>) => unknown) {
      return ({ fields: shown, ...response }: Response) => {
        fields ??= shown;
        return command(response);
      };
    },
  };
}
