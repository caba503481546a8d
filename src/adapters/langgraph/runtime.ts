import type { BaseMessage } from '@langchain/core/messages';
import { createServerConversation } from '../../../runtime/conversation/server/keeper.js';
import { createId } from '../../../runtime/id.js';
import { withStorage } from '../../threads/with-storage.js';
import { assertUrlOrClient } from '../shared/server.js';
import { createLangGraphDriver } from './driver.js';
import type { LangGraphExtras, LangGraphRuntime, LangGraphRuntimeOptions } from './types.js';

function connect(options: LangGraphRuntimeOptions): LangGraphRuntime {
  // The server takes a thread ID of the client's choosing, so the identity can be that ID from the start.
  const threadId = options.threadId || createId();
  const keyed: LangGraphRuntimeOptions = { ...options, key: options.key || threadId };
  return createServerConversation<BaseMessage, LangGraphRuntimeOptions, LangGraphExtras>(keyed, (host) =>
    createLangGraphDriver(host, threadId),
  ).createRuntime();
}

/** Connects one thread on a LangGraph server. */
export function createLangGraphRuntime(options: LangGraphRuntimeOptions): LangGraphRuntime {
  assertUrlOrClient(options);
  const openDirectory = async (read: () => object) => (await import('./directory.js')).createLangGraphDirectory(read);
  return withStorage({ name: 'langgraph', address: options.url, openDirectory }, options, connect);
}
