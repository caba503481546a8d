import type { DriverRequest, ServerDriver } from '../driver.js';
import type { KeeperHost } from '../keeper.js';
import type { Link } from './link.js';

/** What the parts of the server's keeper share. */
export interface ServerThread<Native> {
  readonly host: KeeperHost<unknown>;
  readonly link: Link;
  /** The driver is created last, because it is given some of these parts. */
  readonly driver: () => ServerDriver<Native>;
  /** The server's ID for the thread, once it has one. */
  readonly id: () => string | undefined;
  readonly name: (id: string) => void;
  readonly requestWith: (signal: AbortSignal) => DriverRequest;
}

/** Resolves with whether the command went well, for one whose failure shows elsewhere. */
export function succeeds(command: Promise<unknown>): Promise<boolean> {
  return command.then(
    () => true,
    () => false,
  );
}

/** Resolves after the first change that makes `holds` true. */
export function until(host: KeeperHost<unknown>, holds: () => unknown, signal: AbortSignal): Promise<void> {
  return new Promise((resolve, reject) => {
    const look = () => {
      if (!signal.aborted && !holds()) return;
      unsubscribe();
      signal.removeEventListener('abort', look);
      if (signal.aborted) reject(signal.reason as Error);
      else resolve();
    };
    const unsubscribe = host.subscribe(look);
    signal.addEventListener('abort', look);
    look();
  });
}
