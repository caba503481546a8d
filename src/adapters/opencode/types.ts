import type { OpencodeClient } from '@opencode-ai/sdk/v2/client';
import type { ServerOptions } from '../../../runtime/conversation/options.js';
import type { HttpOptions } from '../shared/http.js';
import type { ServerRuntime } from '../shared/server.js';
import type { OpenCodeRecord } from './records.js';

type PromptParameters = Parameters<OpencodeClient['session']['promptAsync']>[0];

export type OpenCodeRuntimeOptions = ServerOptions<OpenCodeRecord> &
  HttpOptions & {
    /** Sent with every message. A field of `body` replaces the one of the same name here. */
    readonly prompt?: Pick<PromptParameters, 'agent' | 'model' | 'system' | 'variant'>;
    /** Reads each model's context window from `/config/providers`, whose answer can hold the providers' API keys. */
    readonly contextWindows?: boolean;
  } & (
    | {
        readonly url: string;
        /** The project's folder on the server. The default is the one that the server was started in. */
        readonly directory?: string;
        readonly client?: undefined;
      }
    | { readonly client: OpencodeClient; readonly url?: undefined; readonly directory?: undefined }
  );

export interface OpenCodeExtras {
  readonly client: OpencodeClient;
  /** Declines to answer a question, which ends the turn. */
  readonly rejectQuestion: (requestId: string) => Promise<void>;
}

export type OpenCodeRuntime = ServerRuntime<OpenCodeRuntimeOptions> & OpenCodeExtras;
