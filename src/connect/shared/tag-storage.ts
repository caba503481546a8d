// A connection tag's `storage`, as one set of threads sees it. A set makes its last saves after it is closed, when the
// tag may have another user already. Those must not reach that user's threads.

import type { ThreadStorage } from '../../../runtime/threads/storage.js';
import { resolveHeaders } from '../../adapters/shared/http.js';
import { storageError } from '../../threads/errors.js';
import { createHttpStorage } from '../../threads/storage/http.js';
import { httpOptionsFor, type TagServer } from './same-origin.js';
import type { TagPlace } from './visits.js';

export interface StoringTag extends TagServer {
  readonly persist?: string;
  readonly storage?: ThreadStorage | string;
}

/** It follows the tag's `headers` until `hasLeft`, and from then on keeps the last that it was given. */
function storageAt(address: string, tag: StoringTag, hasLeft: () => boolean): ThreadStorage {
  let http = httpOptionsFor(address, tag);
  let lastHeaders = new Headers();
  return createHttpStorage(address, {
    async headers() {
      if (hasLeft()) return lastHeaders;
      const headers = await resolveHeaders((http = httpOptionsFor(address, tag)));
      return hasLeft() ? lastHeaders : (lastHeaders = headers);
    },
    fetch: (...request) => (http.fetch ?? fetch)(...request),
  });
}

export function createTagStorage(tag: StoringTag, place: TagPlace, isClosed: () => boolean): ThreadStorage | undefined {
  if (!place.storage) return undefined;
  const hasOtherUser = () => (tag.persist || undefined) !== place.persist;
  const hasLeft = () => isClosed() || hasOtherUser();
  const atAddress = typeof place.storage === 'string' ? storageAt(place.storage, tag, hasLeft) : undefined;
  let given = tag.storage;

  /** A framework may make a new `storage` object for each render, so the latest one is used. */
  function latest(): ThreadStorage {
    if (atAddress) return atAddress;
    if (!hasLeft() && tag.storage && typeof tag.storage !== 'string') given = tag.storage;
    return given as ThreadStorage;
  }

  return {
    list: (request) => latest().list(request),
    load: (...request) => latest().load(...request),
    save(thread, replaces, previous) {
      // The cookies may be the next user's by now. Their storage refuses a change to a record, but would take a new one.
      if (!replaces && hasOtherUser() && tag.storage === given)
        throw storageError('storage-failed', 'The user changed before the thread could be stored.');
      return latest().save(thread, replaces, previous);
    },
    remove: (id) => latest().remove(id),
  };
}
