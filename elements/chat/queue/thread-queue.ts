import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { createId } from '../../../runtime/id.js';
import type { ComposerSubmission } from '../../../runtime/model/commands.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { isAvailable } from '../../shared/controllers/capabilities.js';
import type { QueueData, QueuedMessage, QueuePause } from './message.js';
import { hasOpenRequest, pauseAfterRun } from './run-outcome.js';

/** `steer` gives a message to the run under way. */
export type Delivery = 'automatic' | 'by-reader' | 'steer';

/** What a queue needs from the view around it. No promise of these rejects. */
export interface QueuePorts {
  /** Resolves with whether the owner accepted the message. */
  send(snapshot: ChatRuntimeSnapshot, submission: ComposerSubmission, delivery: Delivery): Promise<boolean>;
  /** Resolves with whether the owner accepted the command. */
  stop(snapshot: ChatRuntimeSnapshot): Promise<boolean>;
  /** A stop or a failed command of the reader's, which the thread itself may show no trace of. */
  setback(snapshot: ChatRuntimeSnapshot): QueuePause | undefined;
  changed(): void;
}

/** Whether the backend can take this message into the run that is under way. */
export function canSteer({ controller }: ChatRuntimeSnapshot, { attachments }: ComposerSubmission): boolean {
  return !!controller.steer && !attachments.length;
}

/** Sends one thread's queued messages, each once and in order, whether or not that thread is on screen. */
export class ThreadQueue {
  /** The message that goes out as soon as the run has stopped. */
  urgentId?: string;

  private store?: ChatRuntimeStore;
  private unsubscribe?: () => void;
  private wasBusy = false;
  private wasAsking = false;
  /** How many of its messages the owner has yet to accept. */
  private sending = 0;
  /** A message has been accepted, and the thread's messages are still these, so the store has yet to show its run. */
  private sentAfter?: ChatRuntimeSnapshot['messages'];
  private timer?: ReturnType<typeof setTimeout>;

  constructor(
    private readonly data: QueueData,
    private readonly ports: QueuePorts,
  ) {}

  /** The thread as it is now, or `undefined` while its store shows another. */
  get snapshot(): ChatRuntimeSnapshot | undefined {
    const snapshot = this.store?.getSnapshot();
    return snapshot?.identity.threadId === this.data.threadId ? snapshot : undefined;
  }

  /** Nothing is queued or on its way. */
  get isIdle(): boolean {
    return !this.data.queued.length && !this.sending;
  }

  /** Watches `store` while anything is queued or on its way. Call it after each change to the data. The default is the last store. */
  watch(store = this.store): void {
    // A set of threads keeps a thread in the background alive only while someone watches it.
    const { isIdle } = this;
    if (store !== this.store || isIdle) this.unwatch();
    this.store = store;
    if (isIdle) return void (this.data.queuePause = this.urgentId = undefined);
    if (!this.unsubscribe) this.wasBusy = this.isRunning;
    this.unsubscribe ??= store?.subscribe(this.handleChange);
    this.handleChange();
  }

  unwatch(): void {
    this.unsubscribe?.();
    clearTimeout(this.timer);
    this.unsubscribe = this.timer = undefined;
  }

  /** Opens or changes a message's editor, or closes it for `undefined`. */
  setEdit(id: string, edit: ComposerSubmission | undefined): void {
    if (id === this.urgentId) this.urgentId = undefined;
    this.setQueued(this.data.queued.map((message) => (message.id === id ? { ...message, edit } : message)));
  }

  save(id: string, submission: ComposerSubmission): void {
    this.setQueued(this.data.queued.map((message) => (message.id === id ? { id, submission } : message)));
  }

  remove(id: string): void {
    void this.data.takeQueued?.(id);
    this.drop(id);
  }

  /** Sends a message ahead of the others. During a run that takes no message, it stops the run first. */
  async sendNow(id: string): Promise<void> {
    const { snapshot } = this;
    const message = this.find(id);
    if (!snapshot || !message || message.edit) return;
    const isBlocked = this.isRunning && !isAvailable(snapshot.capabilities.send);
    if (!isBlocked && !this.sending) return this.send(message, 'by-reader');
    if (canSteer(snapshot, message.submission)) return this.send(message, 'steer');
    const isStopping = !!this.urgentId;
    this.urgentId = id;
    this.ports.changed();
    if (!isBlocked || isStopping || (await this.ports.stop(snapshot))) return;
    this.urgentId = undefined;
    this.ports.changed();
  }

  private get isRunning(): boolean {
    const status = this.snapshot?.controller.status;
    return !!status && isBusy(status);
  }

  private find(id: string | undefined): QueuedMessage | undefined {
    return this.data.queued.find((message) => message.id === id);
  }

  private drop(id: string): void {
    if (id === this.urgentId) this.urgentId = undefined;
    this.setQueued(this.data.queued.filter((message) => message.id !== id));
  }

  private setQueued(queued: readonly QueuedMessage[]): void {
    this.data.queued = queued;
    if (this.unsubscribe) this.watch();
    this.ports.changed();
  }

  private setPause(pause: QueuePause | undefined): void {
    if (pause === this.data.queuePause) return;
    this.data.queuePause = pause;
    this.ports.changed();
  }

  private readonly handleChange = (): void => {
    const { isRunning, snapshot, data } = this;
    // A server may stay busy while it waits for the reader, and then nothing else makes the composer draw.
    const isAsking = !!snapshot && hasOpenRequest(snapshot);
    if (isAsking !== this.wasAsking) this.ports.changed();
    this.wasAsking = isAsking;
    const hasStarted = isRunning && !this.wasBusy;
    if (hasStarted && data.queuePause !== 'refused' && data.queuePause !== 'restored') this.setPause(undefined);
    this.wasBusy = isRunning;
    if (isRunning) this.sentAfter = undefined;
    // An SDK can be idle for a moment between two steps of one turn, and must not be called from its own callback.
    else this.timer ??= setTimeout(this.sendNext);
  };

  private readonly sendNext = (): void => {
    this.timer = undefined;
    const { snapshot, data } = this;
    if (!snapshot || this.isRunning || this.sending || snapshot.controller.loading) return;
    const urgent = this.find(this.urgentId);
    if (!urgent) {
      if (snapshot.messages === this.sentAfter && snapshot.controller.status !== 'error') return;
      this.setPause(data.queuePause ?? this.ports.setback(snapshot) ?? pauseAfterRun(snapshot));
    }
    const next = urgent ?? (data.queuePause ? undefined : data.queued[0]);
    if (next && !next.edit && isAvailable(snapshot.capabilities.send))
      void this.send(next, urgent ? 'by-reader' : 'automatic');
  };

  /** The message leaves the queue at once. If it is not accepted it comes back, under an ID that no tab has taken. */
  private async send({ id, submission }: QueuedMessage, delivery: Delivery): Promise<void> {
    const { data, ports } = this;
    // The commands of this snapshot refuse once the store has moved to another thread.
    const snapshot = this.snapshot!;
    const earlierIds = new Set(data.queued.slice(0, data.queued.indexOf(this.find(id)!)).map((other) => other.id));
    this.sending++;
    data.queuePause = undefined;
    this.drop(id);
    const isOurs = !data.takeQueued || (await data.takeQueued(id));
    this.sentAfter = isOurs ? snapshot.messages : undefined;
    const isAccepted = isOurs && (await ports.send(snapshot, submission, delivery));
    this.sending--;
    if (!isOurs) {
      // The other tab's message has started a run that this tab may not see.
      data.queuePause = 'restored';
    } else if (!isAccepted) {
      const place = data.queued.filter((other) => earlierIds.has(other.id)).length;
      data.queued = data.queued.toSpliced(place, 0, { id: createId(), submission });
      data.queuePause = 'refused';
      this.sentAfter = undefined;
    }
    if (this.unsubscribe) this.watch();
    ports.changed();
  }
}
