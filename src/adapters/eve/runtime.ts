import { createServerConversation } from '../../../runtime/conversation/server/keeper.js';
import { refuse } from '../../../runtime/error.js';
import { withStorage } from '../../threads/with-storage.js';
import type { HttpOptions } from '../shared/http.js';
import { createEveDriver } from './driver.js';
import type { EveRuntime, EveRuntimeOptions } from './types.js';

/** Connects one session of an eve agent. */
export function createEveRuntime(options: EveRuntimeOptions): EveRuntime {
  const { url, store } = options;
  if ((url === undefined) === !store) refuse('invalid', 'Give the runtime either a url or a store.');
  if ((options as HttpOptions).fetch) refuse('invalid', "eve's client cannot use another fetch. Pass headers instead.");
  const threadId = store ? store.snapshot.session?.sessionId : options.threadId;
  if (options.threadId && options.threadId !== threadId)
    refuse('invalid', 'The store does not hold the session that threadId names. Give it as its initialSession.');
  const named: EveRuntimeOptions = { ...options, threadId };
  return withStorage({ name: 'eve', address: url }, named, (given) =>
    // The application's own store has chosen its session.
    createServerConversation(store ? { ...given, threadId } : given, createEveDriver).createRuntime(),
  );
}
