// The messages of a thread that lives in the page, on their way between the engine and the record.

import { messageOf } from '../../../runtime/adapter/failure.js';
import type { LiveThread, PagePort } from '../../../runtime/conversation/storage-port.js';
import { copyAsJson } from '../../../runtime/json.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { StoredThread } from '../../../runtime/threads/storage.js';
import { textOf } from '../../../runtime/transcript.js';
import { damagedError } from '../errors.js';
import { mergeThreads } from './merge.js';
import { EMPTY_MIRROR, haveOtherTurns, updateMirror, type Mirror } from './mirror.js';

const texts = new WeakMap<ChatMessage, string>();

export function textsOf(messages: readonly ChatMessage[]): string[] {
  return messages.map((message) => texts.get(message) ?? texts.set(message, textOf(message)).get(message)!);
}

export function createContent(port: PagePort) {
  let page: Pick<PagePort, 'capture' | 'replace' | 'isBusy'> = port;
  /** The engine's thread when it last agreed with the record, and that record's `contentRevision`. */
  let agreed: Mirror = EMPTY_MIRROR;
  let revision: string | undefined;
  /** The engine shows a run of another page. */
  let isWatching = false;
  let takenIn = 0;

  function show({ id, saved, run }: StoredThread, goesOn: boolean): void {
    const copy = { saved: saved!, run };
    const { messages } = copy.saved;
    // Some SDKs write into the last message in place, which must not change the record that it is compared with.
    const given = messages.length ? messages.with(-1, copyAsJson(messages.at(-1))) : messages;
    const source = { saved: { ...copy.saved, messages: given }, run };
    try {
      page.replace(source, goesOn);
    } catch (error) {
      throw damagedError(id, messageOf(error));
    }
    isWatching = goesOn;
    agreed = goesOn ? { source, copy } : updateMirror({ source, copy }, page.capture());
  }

  return {
    isWatching: () => isWatching && !page.isBusy(),
    /** Whether the record has messages that the engine has not been given. */
    isBehind: (record: StoredThread | undefined) => !!record?.saved && record.contentRevision !== revision,
    /** How often the engine has been given what another page wrote. */
    takenIn: () => takenIn,

    /** Gives the engine what another page has stored. Turns that only this page has are kept, unless it is still loading. */
    takeIn(record: StoredThread, { isHeldElsewhere = false, isLoading = false }): void {
      if (page.isBusy()) isWatching = false;
      const goesOn = isHeldElsewhere && !!record.run;
      if (!record.saved || page.isBusy() || (record.contentRevision === revision && goesOn === isWatching)) return;
      const base = agreed.copy;
      const ours = isLoading || isWatching ? base : updateMirror(agreed, page.capture()).copy;
      const hasOwnTurns = haveOtherTurns(base, ours);
      if (hasOwnTurns && isHeldElsewhere) return;
      show(record, goesOn);
      takenIn++;
      revision = record.contentRevision;
      if (hasOwnTurns) page.replace(mergeThreads(base, ours, agreed.copy, port), false);
    },

    /** The thread as it is now, and the function to call once that is stored. */
    read() {
      const now = updateMirror(agreed, page.capture());
      const hasChanged = now.copy !== agreed.copy;
      if (!hasChanged) agreed = now;
      const onStored = (record: StoredThread) => {
        agreed = now;
        revision = record.contentRevision;
      };
      return {
        ...now.copy,
        hasChanged,
        hasGrown: now.copy.saved.messages.length !== agreed.copy.saved.messages.length,
        onStored,
      };
    },

    /** Lets go of the engine, which is about to close. What it has now can still be merged and stored. */
    detach(): void {
      let last: LiveThread = page.capture();
      page = { capture: () => last, replace: (thread) => void (last = thread), isBusy: () => false };
    },
  };
}

export type Content = ReturnType<typeof createContent>;
