import { isServer, type ReactiveController, type ReactiveElement } from 'lit';
import type { GhostEvent } from '../../shared/base/events.js';

const TURN_EVENTS = ['ghost-send', 'ghost-edit', 'ghost-retry'];

/** Tells a thread that the reader has started a turn. It listens on the thread's root, because the composer is a sibling. */
export class TurnListener implements ReactiveController {
  private root?: Node;

  constructor(
    private readonly host: ReactiveElement,
    private readonly onTurn: (threadId: string) => void,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    if (isServer) return;
    this.root = this.host.getRootNode();
    for (const name of TURN_EVENTS) this.root.addEventListener(name, this.handleEvent);
  }

  hostDisconnected(): void {
    for (const name of TURN_EVENTS) this.root?.removeEventListener(name, this.handleEvent);
  }

  private readonly handleEvent = (event: Event): void => {
    // The check waits because a listener further up may yet veto the command.
    queueMicrotask(() => {
      if (!event.defaultPrevented) this.onTurn((event as GhostEvent<'ghost-send'>).detail?.threadId ?? '');
    });
  };
}
