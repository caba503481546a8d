import type { ThreadActivity } from '../../../runtime/threads/model.js';

/** One row of the list. */
export interface ThreadSummary {
  readonly id: string;
  readonly title?: string;
  readonly pinned?: boolean;
  /** In milliseconds since 1970. Rows that have it get a heading for each day. */
  readonly updatedAt?: number;
  readonly activity?: ThreadActivity;
  /** The thread holds a message that has not been sent. */
  readonly hasDraft?: boolean;
  /** A second line, such as the text around a match. */
  readonly excerpt?: string;
}

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-thread-select': { readonly threadId: string };
    'ghost-thread-new': Record<string, never>;
    'ghost-thread-rename': { readonly threadId: string; readonly title: string };
    'ghost-thread-pin': { readonly threadId: string; readonly pinned: boolean };
    'ghost-thread-export': { readonly threadId: string };
    'ghost-thread-delete': { readonly threadId: string };
  }
}
