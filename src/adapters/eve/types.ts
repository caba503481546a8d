import type { EveMessage, SessionStore } from 'eve/client';
import type { ServerOptions } from '../../../runtime/conversation/options.js';
import type { HttpOptions } from '../shared/http.js';
import type { ServerRuntime } from '../shared/server.js';

/** eve's client always calls the global `fetch`, so there is no `fetch` option. */
export interface EveRuntimeOptions extends ServerOptions<EveMessage>, Omit<HttpOptions, 'fetch'> {
  /** The address under which `/eve/v1` is served. Give this or `store`. */
  readonly url?: string;
  /** A store of your own, which brings its own client and session. */
  readonly store?: SessionStore;
}

export interface EveExtras {
  readonly store: SessionStore;
}

export type EveRuntime = ServerRuntime<EveRuntimeOptions> & EveExtras;
