import type { BaseMessage } from '@langchain/core/messages';
import type { ThreadState } from '@langchain/langgraph-sdk';
import type { Client } from '@langchain/langgraph-sdk/client';
import type { ServerOptions } from '../../../runtime/conversation/options.js';
import type { HttpOptions } from '../shared/http.js';
import type { ServerRuntime } from '../shared/server.js';
import type { InterruptOptions } from './requests.js';

export interface LangGraphRuntimeOptions extends ServerOptions<BaseMessage>, HttpOptions, InterruptOptions {
  /** The server's address. Give this or `client`. */
  readonly url?: string;
  /** A client of your own, which brings its own headers and `fetch`. */
  readonly client?: Client;
  /** The graph's name or an assistant's ID. The default is `agent`. */
  readonly assistantId?: string;
  /** The state key that holds the messages. The default is `messages`. */
  readonly messagesKey?: string;
}

export interface LangGraphExtras {
  readonly client: Client;
  /** The state on show, with its values and checkpoint ID, as of the last time that no run was under way. */
  readonly getState: () => ThreadState | undefined;
}

export type LangGraphRuntime = ServerRuntime<LangGraphRuntimeOptions> & LangGraphExtras;
