import type { Change } from './journal.js';

/** What has happened to the stored state, in this tab or another. */
export type News =
  | ({ readonly type: 'change'; readonly recordId?: string } & Omit<Change, 'record'>)
  | { readonly type: 'clear'; readonly key: string; readonly threadId?: string };

const listeners = new Set<(news: News) => void>();
let channel: BroadcastChannel | undefined;

function deliver(news: News): void {
  for (const listener of [...listeners]) listener(news);
}

function openChannel(): BroadcastChannel {
  channel ??= new BroadcastChannel('ghost-ui-view');
  channel.onmessage = ({ data }: MessageEvent<News>) => deliver(data);
  return channel;
}

export function tellAllTabs(news: News): void {
  openChannel().postMessage(news);
  deliver(news);
}

/** Returns the function that unsubscribes. */
export function onNews(listener: (news: News) => void): () => void {
  openChannel();
  listeners.add(listener);
  return () => void listeners.delete(listener);
}
