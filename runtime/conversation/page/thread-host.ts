import type { PageDriver, Run } from '../driver.js';
import type { KeeperHost } from '../keeper.js';
import type { Thread } from '../kept.js';
import type { RunWatcher } from './runs.js';

/** What the page's keeper gives the modules that change its thread. */
export interface ThreadHost<Native, Options> extends KeeperHost<Options> {
  readonly driver: Omit<PageDriver<Native>, 'write'>;
  readonly isBusy: () => boolean;
  /** Whether the backend has begun to answer the current run. */
  readonly isAccepted: () => boolean;
  /** The thread as it is now. */
  readonly capture: () => Thread<Native>;
  /** Takes a thread's facts and failure, and leaves the SDK's messages to the driver. */
  readonly adopt: (thread: Thread<Native>) => void;
  /** Puts a whole thread in place, the SDK's messages included. */
  readonly restore: (thread: Thread<Native>) => void;
  /** Makes a dispatch wait until the thread is stored, so that neither another tab nor a reload can repeat it. */
  readonly whenStored: (dispatch: (run: Run) => unknown) => (run: Run) => unknown;
  readonly startRun: (dispatch: (run: Run) => unknown, watcher: RunWatcher) => void;
}
