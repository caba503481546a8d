import { isServer, type ReactiveController, type ReactiveElement } from 'lit';
import { TURN_STARTED } from '../../shared/controllers/commands.js';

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
    this.root.addEventListener(TURN_STARTED, this.handleEvent);
  }

  hostDisconnected(): void {
    this.root?.removeEventListener(TURN_STARTED, this.handleEvent);
  }

  private readonly handleEvent = (event: Event): void =>
    this.onTurn((event as CustomEvent<string | null>).detail ?? '');
}
