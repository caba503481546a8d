/** What tabs tell each other. It holds no content: a tab reads that from its own storage. */
export type TabNews =
  /** `listed` says that the thread's row has changed too. */
  | { readonly type: 'changed'; readonly id: string; readonly listed?: boolean; readonly running?: boolean }
  /** Comes ahead of the `changed` of a thread that has been deleted. */
  | { readonly type: 'removed'; readonly id: string }
  /** About the owner of a claim: is it there, it is, it has gone, or it should stop its run. */
  | { readonly type: 'ping' | 'pong' | 'left' | 'stop'; readonly owner: string }
  | { readonly type: 'cleared' }
  /** Never sent. This page has been out of sight or offline, and may have missed news. */
  | { readonly type: 'woke' };

export interface Tabs {
  readonly tell: (news: TabNews) => void;
  /** Listens until `signal` aborts. */
  readonly listen: (listener: (news: TabNews) => void, signal: AbortSignal) => void;
  readonly close: () => void;
}

export const NO_TABS: Tabs = { tell() {}, listen() {}, close() {} };

/** Calls the listener for an event of the page. Outside a browser there are none. */
export function onPageEvent(type: string, listener: () => void, signal: AbortSignal): void {
  globalThis.window?.addEventListener(type, listener, { signal });
}

/** Reaches every other user of this key, also one in the same page. */
export function connectTabs(persist = ''): Tabs {
  const channel = new BroadcastChannel(`ghost-threads:${persist}`);
  let isOpen = true;
  return {
    tell(news) {
      if (isOpen) channel.postMessage(news);
    },
    listen(listener, signal) {
      channel.addEventListener('message', ({ data }: MessageEvent<TabNews>) => listener(data), { signal });
      const wake = () => document.hidden || listener({ type: 'woke' });
      for (const type of ['visibilitychange', 'online']) onPageEvent(type, wake, signal);
    },
    close() {
      isOpen = false;
      channel.close();
    },
  };
}
