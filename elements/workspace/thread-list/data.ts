export interface ThreadSummary {
  readonly id: string;
  readonly title?: string;
}

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-thread-select': { readonly threadId: string };
    'ghost-thread-new': Record<string, never>;
    'ghost-thread-rename': { readonly threadId: string; readonly title: string };
    'ghost-thread-delete': { readonly threadId: string };
  }
}
