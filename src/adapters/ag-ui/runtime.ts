import { createPageConversation } from '../../../runtime/conversation/page/keeper.js';
import { refuse } from '../../../runtime/error.js';
import { withStorage } from '../../threads/with-storage.js';
import { createAgUiDriver } from './driver.js';
import type { AgUiRuntime, AgUiRuntimeOptions } from './types.js';

/** Connects one AG-UI thread. Create another runtime, with a higher `revision`, for another thread. */
export function createAgUiRuntime(options: AgUiRuntimeOptions): AgUiRuntime {
  if (!options?.url === !options?.agent) refuse('invalid', 'Give the runtime either a url or an agent.');
  const threadId = options.agent?.threadId ?? options.threadId;
  const named: AgUiRuntimeOptions = { ...options, threadId };
  return withStorage({ name: 'ag-ui', address: options.url }, named, (given) =>
    createPageConversation(given, createAgUiDriver).createRuntime(),
  );
}
