import type { ProjectionOptions } from '../../../runtime/adapter/draft.js';
import type { ChatAdapterOptions } from '../../../runtime/model/snapshot.js';

/** What every `create…Runtime` takes. One runtime serves one thread at one revision. */
export interface RuntimeOptions<Native = unknown>
  extends ProjectionOptions<Native>, Omit<ChatAdapterOptions, 'identity'> {
  /** Raise it for each runtime that replaces another. The default is 0. */
  readonly revision?: number;
}
