// What a composer loads for its first queued message.
import { nothing, type ReactiveController } from 'lit';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { CommandController, lastCommands, TURN_COMMANDS } from '../../shared/controllers/commands.js';
import { queueStrings } from '../../shared/i18n/queue-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { button } from '../../shared/templates/button.js';
import { ARROW_UP } from '../../shared/theme/icons.js';
import type { Draft, Drafts } from '../composer/drafts.js';
import type { QueuePause } from './message.js';
import { renderQueue } from './template.js';
import { ThreadQueue, type QueuePorts } from './thread-queue.js';

export { queueStyles } from './styles.js';

addEnglish(queueStrings);

/** Long enough for a screen reader to have taken note of a new live region. */
const REGION_NOTICED_MS = 100;

type Composer = GhostElement & { send(): Promise<void> };

function setback({ controller }: ChatRuntimeSnapshot): QueuePause | undefined {
  const last = lastCommands.get(controller.send);
  if (last?.name === 'ghost-stop') return last.hasFailed ? undefined : 'stopped';
  return last?.hasFailed && TURN_COMMANDS.includes(last.name) ? 'failed' : undefined;
}

/** Runs the queue of each of a composer's threads, and draws the one on screen. */
export class ComposerQueue implements ReactiveController {
  private readonly queues = new Map<Draft, ThreadQueue>();
  private isRegionNew = true;

  constructor(
    private readonly host: Composer,
    private readonly drafts: Drafts,
    private readonly drawnStore: () => ChatRuntimeStore | undefined,
  ) {
    host.addController(this);
    setTimeout(() => {
      this.isRegionNew = false;
      host.requestUpdate();
    }, REGION_NOTICED_MS);
  }

  hostUpdated(): void {
    if (!this.host.isConnected) return;
    const { current } = this.drafts;
    this.queueOf(current).watch(this.drawnStore());
    for (const [draft, queue] of this.queues) {
      if (draft === current) continue;
      queue.watch();
      // A queue holds its store, and with that the whole thread.
      if (queue.isIdle) this.queues.delete(draft);
    }
  }

  /** A composer that has left the page sends nothing, until it is back. */
  hostDisconnected(): void {
    for (const queue of this.queues.values()) queue.unwatch();
  }

  renderList(): unknown {
    const draft = this.drafts.current;
    const snapshot = this.drawnStore()?.getSnapshot();
    if (!snapshot) return nothing;
    return renderQueue({ host: this.host, data: draft, queue: this.queueOf(draft), snapshot }, this.isRegionNew);
  }

  /** A touch keyboard's Enter sends nothing, so this button stands beside Stop while there is a message to queue. */
  renderButton(): unknown {
    const queue = () => {
      void this.host.send();
      this.host.focus();
    };
    const label = this.host.localizer.text('queueMessage');
    return button({ label, icon: ARROW_UP, classes: 'enqueue', part: 'enqueue', onClick: queue });
  }

  private queueOf(draft: Draft): ThreadQueue {
    if (!this.queues.has(draft)) this.queues.set(draft, new ThreadQueue(draft, this.portsOf(draft)));
    return this.queues.get(draft)!;
  }

  private portsOf(state: Draft): QueuePorts {
    const { host } = this;
    const commandsOf = (snapshot: ChatRuntimeSnapshot) => new CommandController(host, () => snapshot);
    /** Gives a command options that note its outcome. */
    async function isAccepted(run: (options: Parameters<CommandController['run']>[2]) => Promise<void>) {
      let accepted = false;
      await run({ state, onStart: () => (accepted = true), onFailure: () => (accepted = false) });
      return accepted;
    }
    return {
      send(snapshot, submission, delivery) {
        const { controller } = snapshot;
        const send = delivery === 'steer' ? controller.steer! : controller.send;
        const commands = commandsOf({ ...snapshot, controller: { ...controller, send } });
        const isAutomatic = delivery === 'automatic';
        return isAccepted((options) => commands.run('ghost-send', submission, { ...options, isAutomatic }));
      },
      stop: (snapshot) => isAccepted((options) => commandsOf(snapshot).run('ghost-stop', {}, options)),
      setback,
      changed: () => host.requestUpdate(),
    };
  }
}
