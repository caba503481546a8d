// What passes between a connection tag and its adapter.

import type { Lazy } from '../../../elements/shared/lazy/lazy.js';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { ConversationMembers } from '../../../runtime/conversation/conversation.js';
import type { SavedThread } from '../../../runtime/conversation/saved.js';
import type { HttpOptions } from '../../adapters/shared/http.js';

/** An adapter's options, less those that the tag supplies. */
export type TagOptions<Options> = Omit<
  Options,
  | 'url'
  | 'client'
  | 'store'
  | 'persist'
  | 'storage'
  | 'key'
  | 'threadId'
  | 'newThreadId'
  | 'onThreadId'
  | 'revision'
  | 'headers'
  | 'fetch'
>;

/** What the tag adds to `options` when it creates a runtime. */
export interface ConnectionOptions extends HttpOptions {
  readonly url: string;
  readonly key: string;
  readonly revision: number;
  readonly threadId?: string;
  readonly onThreadId: (threadId: string) => void;
}

/** What a tag needs of an adapter's runtime. */
export type TagRuntime = OwnedRuntime & ConversationMembers<never>;

export interface Backend<Options, Runtime> {
  readonly adapter: Lazy<unknown>;
  /** Called once `adapter` has loaded. */
  readonly create: (options: Options & ConnectionOptions) => Runtime;
  /** For a thread that lives in the page: what another runtime needs to continue it. */
  readonly save?: (runtime: Runtime) => SavedThread<unknown>;
}

/** The options that bring back a thread that lives in the page. */
export interface History {
  readonly saved?: SavedThread<unknown> | null;
  readonly messages?: unknown;
}

export function historyIn(options?: History | null): History {
  return { saved: options?.saved, messages: options?.messages };
}
