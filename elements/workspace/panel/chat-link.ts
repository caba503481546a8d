import type { ReactiveController } from 'lit';
import { createEmitter } from '../../../runtime/emitter.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { GhostChat } from '../../chat/chat/chat.js';
import { FramePacer } from '../../chat/thread/frame-pacer.js';
import { emit } from '../../shared/base/events.js';
import { createCards, type CardSource } from './card/cards.js';
import { ArtifactList, type Version } from './list/artifact-list.js';
import { rulesFrom, type ArtifactRules } from './rules.js';

/** What a link tells its panel, and asks of it. */
export interface LinkedPanel extends Pick<CardSource, 'isShown' | 'open'> {
  /** What the thread holds at first is no history. */
  readonly isForLiveArtifact: boolean;
  readonly onChange: () => void;
  /** A run has begun to write this version. It is never called for history. */
  readonly onArrival: (version: Version) => void;
}

const isRunning = ({ controller: { status } }: ChatRuntimeSnapshot) => status === 'submitted' || status === 'streaming';

/** Follows a chat's thread and rules for a panel, and gives the chat its cards. */
export class ChatLink implements ReactiveController, CardSource {
  /** The snapshot that the list was last read from. */
  snapshot?: ChatRuntimeSnapshot;
  rules: ArtifactRules = {};
  readonly cardChanges = createEmitter();
  readonly isShown: CardSource['isShown'];
  readonly open: CardSource['open'];

  private currentList = this.createList();
  /** Stands for the rules. A framework makes inline functions anew for each token, so only their names count. */
  private ruleNames?: string;
  private store?: ChatRuntimeStore;
  private unsubscribe?: () => void;
  private readonly pacer = new FramePacer();
  private isWaitingForFrame = false;
  /** The thread that has been seen to run since the list was last read. */
  private runningThreadId?: string;

  constructor(
    readonly chat: GhostChat,
    private readonly panel: LinkedPanel,
  ) {
    this.isShown = panel.isShown;
    this.open = panel.open;
    chat.addController(this);
    chat.requestUpdate();
  }

  /** The list as of the store's latest snapshot, so that it is never behind the transcript. */
  get list(): ArtifactList {
    const snapshot = this.store?.getSnapshot();
    if (snapshot !== this.snapshot) this.read(snapshot);
    return this.currentList;
  }

  hostUpdate(): void {
    const { store } = this.chat.source;
    if (store !== this.store || !this.unsubscribe) {
      this.hostDisconnected();
      this.store = store;
      if (this.chat.isConnected) this.unsubscribe = store?.subscribe(this.handleChange);
    }
    this.rules = rulesFrom(this.chat.artifacts);
    const names = Object.entries(this.rules).map(([name, rule]) => `${name} ${rule && typeof rule}`);
    if (names.join() !== this.ruleNames) {
      this.ruleNames = names.join();
      this.currentList = this.createList();
      this.snapshot = undefined;
      // The chat's settings have been read for this update already.
      queueMicrotask(() => this.ruleNames !== undefined && (this.chat.artifactCards = createCards(this)));
    }
    this.panel.onChange();
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
  }

  /** The transcript shows its parts again as it does with no panel. */
  dispose(): void {
    this.hostDisconnected();
    this.ruleNames = undefined;
    this.chat.removeController(this);
    this.chat.artifactCards = undefined;
  }

  private createList(): ArtifactList {
    const report = (error: unknown) => emit(this.chat, 'ghost-error', { error });
    return new ArtifactList(() => this.rules, report);
  }

  private read(snapshot: ChatRuntimeSnapshot | undefined): void {
    const previous = this.snapshot;
    const threadId = snapshot?.identity.threadId;
    const isSameThread = threadId === previous?.identity.threadId;
    const hasRun = this.runningThreadId === threadId;
    this.snapshot = snapshot;
    this.runningThreadId = snapshot && isRunning(snapshot) ? threadId : undefined;
    if (!isSameThread) this.currentList = this.createList();
    const added = this.currentList.update(snapshot?.messages ?? []).at(-1);
    const isLive = previous
      ? isSameThread && !previous.controller.loading && (hasRun || !!this.runningThreadId)
      : this.panel.isForLiveArtifact;
    if (!added || !snapshot || !isLive) return;
    // Older messages may be loaded while a run goes on.
    const turn = snapshot.messages.findLast((message) => message === added.message || message?.actor === 'user');
    if (turn === added.message) this.panel.onArrival(added);
  }

  private readonly handleChange = (): void => {
    const snapshot = this.store!.getSnapshot();
    if (isRunning(snapshot)) this.runningThreadId = snapshot.identity.threadId;
    if (snapshot.identity.threadId !== this.snapshot?.identity.threadId) this.panel.onChange();
    else if (!this.isWaitingForFrame) void this.drawSoon();
  };

  private async drawSoon(): Promise<void> {
    this.isWaitingForFrame = true;
    await this.pacer.nextTurn();
    this.isWaitingForFrame = false;
    this.pacer.markDrawn();
    this.panel.onChange();
  }
}
