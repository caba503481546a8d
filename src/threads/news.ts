// Keeps a set's list in step with the other tabs.

import type { Tabs } from './storage/tabs.js';

/** A tab that runs a thread saves it at least this often while the reply streams. After that, nothing is known. */
const RUNNING_FOR_MS = 6000;
const REFRESH_DELAY_MS = 100;

interface NewsHost {
  readonly tabs: Tabs;
  readonly signal: AbortSignal;
  readonly refreshList: () => void;
  readonly onCleared: () => void;
  readonly changed: () => void;
}

export function followTabs({ tabs, signal, refreshList, onCleared, changed }: NewsHost) {
  const running = new Map<string, ReturnType<typeof setTimeout>>();
  let refreshTimer: ReturnType<typeof setTimeout> | undefined;

  function setRunning(id: string, isRunning: boolean): void {
    const wasRunning = running.has(id);
    clearTimeout(running.get(id));
    running.delete(id);
    if (isRunning) running.set(id, setTimeout(setRunning, RUNNING_FOR_MS, id, false));
    if (isRunning !== wasRunning) changed();
  }

  function refreshSoon(): void {
    refreshTimer ??= setTimeout(() => {
      refreshTimer = undefined;
      refreshList();
    }, REFRESH_DELAY_MS);
  }

  tabs.listen((news) => {
    if (news.type === 'cleared') onCleared();
    if (news.type === 'changed' && news.running !== undefined) setRunning(news.id, news.running);
    if (news.type === 'woke' || (news.type === 'changed' && news.listed)) refreshSoon();
  }, signal);
  signal.addEventListener('abort', () => [refreshTimer, ...running.values()].forEach(clearTimeout));

  return { isRunningElsewhere: (id: string) => running.has(id) };
}
