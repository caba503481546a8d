import type { Client } from '@a2a-js/sdk/client';
import type { ServerOptions } from '../../../runtime/conversation/options.js';
import type { HttpOptions } from '../shared/http.js';
import type { ServerRuntime } from '../shared/server.js';
import type { A2aRecord } from './reducer.js';

export type A2aRuntimeOptions = ServerOptions<A2aRecord> &
  HttpOptions &
  (
    | {
        /** The agent's base address, or that of its card if it ends in `.json`. */
        readonly url: string;
        readonly client?: undefined;
      }
    | { readonly client: Client; readonly url?: undefined }
  );

export interface A2aExtras {
  /** The SDK's client, which exists once the agent card has been read. */
  readonly getClient: () => Promise<Client>;
}

export type A2aRuntime = ServerRuntime<A2aRuntimeOptions> & A2aExtras;
