import type Anthropic from '@anthropic-ai/sdk';
import type { SessionCreateParams } from '@anthropic-ai/sdk/resources/beta/sessions/sessions';
import type { ServerOptions } from '../../../runtime/conversation/options.js';
import type { HttpOptions } from '../shared/http.js';
import type { ServerRuntime } from '../shared/server.js';
import type { ManagedAgentSessions } from './events.js';
import type { ManagedAgentRecord } from './records.js';

export type ManagedAgentRuntimeOptions = Omit<ServerOptions<ManagedAgentRecord>, 'inlineFiles'> &
  HttpOptions &
  (
    | {
        /** The address of a `createManagedAgentRelay` handler. */
        readonly url: string;
        readonly client?: undefined;
      }
    | {
        /** It holds the key, so use it only where the reader cannot see it. */
        readonly client: Anthropic;
        /** What a new session runs. Needed unless there is a `threadId`. */
        readonly session?: SessionCreateParams;
        readonly url?: undefined;
      }
  );

export interface ManagedAgentExtras {
  /** The SDK's client, if the runtime was given one. Behind a relay, only the server has it. */
  readonly client: Anthropic | undefined;
  /** The commands that the runtime uses, with or without a relay. */
  readonly sessions: ManagedAgentSessions;
}

export type ManagedAgentRuntime = ServerRuntime<ManagedAgentRuntimeOptions> & ManagedAgentExtras;
