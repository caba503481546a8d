// For the adapters whose server keeps the thread.

import type { PartDraft } from '../../../runtime/adapter/draft.js';
import type { OwnedRuntime } from '../../../runtime/adapter/owned-runtime.js';
import type { ConversationMembers } from '../../../runtime/conversation/conversation.js';
import type { ServerState } from '../../../runtime/conversation/driver.js';
import type { ServerMembers } from '../../../runtime/conversation/server/keeper.js';
import { refuse } from '../../../runtime/error.js';
import type { InputValues } from '../../../runtime/model/parts.js';

export type ServerRuntime<Options> = OwnedRuntime & ConversationMembers<Options> & ServerMembers;

/** What a reducer has made of a server's events. Records are immutable, and their list is changed in place. */
export interface ReducedState<Native> extends Pick<
  ServerState<Native>,
  'running' | 'failure' | 'closed' | 'openMessageId'
> {
  readonly records: readonly Native[];
}

export function serverStateOf<Native>({ records, ...state }: ReducedState<Native>): ServerState<Native> {
  return { messages: records, ...state };
}

export function assertUrlOrClient({ url, client }: { readonly url?: string; readonly client?: object }): void {
  if (!url === !client) refuse('invalid', 'Give the runtime either a url or a client.');
}

/** For a backend whose answers are plain text. */
export function answerText(values: InputValues): string {
  return Object.values(values).flat().join('\n');
}

/** Whether these parts of a reply hold nothing for the reader. */
export function saysNothing(parts: readonly PartDraft[]): boolean {
  return parts.every((part) => part.type === 'reasoning' || (part.type === 'text' && !part.text.trim()));
}
