import { html, nothing, type ReactiveController } from 'lit';
import { isBusy } from '../../../../runtime/adapter/capabilities.js';
import { reuse } from '../../../../runtime/equal.js';
import type { ChatRuntimeSnapshot } from '../../../../runtime/model/snapshot.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import { failureNotice } from '../../../shared/templates/notice.js';
import { renderFollowUps } from '../../suggestions/follow-ups.js';
import { messageIdOf } from '../row-list.js';
import type { Row } from '../row.js';
import { statusText } from '../run-status.js';
import { messageStates, type ThreadState } from '../state.js';
import { AWAY, type Viewport } from '../viewport.js';
import { Announcer } from './announcer.js';
import { FreshPartsWatch } from './fresh-parts.js';
import { findOffscreen, goToRequest, renderJump, type Offscreen } from './jump.js';
import { listenToReader } from './reader-input.js';
import { StallWatch } from './stall-watch.js';
import { VersionSteps } from './version-steps.js';

/** All that a thread does for its reader once it has messages: announcements, keys, the jump button and the stall notice. */
export class ThreadControls implements ReactiveController {
  readonly versionSteps: VersionSteps;
  private readonly stall: StallWatch;
  private readonly announcer: Announcer;
  private readonly freshParts = new FreshPartsWatch();
  private offscreen: Offscreen = { end: false };
  private listening?: AbortController;

  constructor(
    private readonly host: GhostElement,
    private readonly viewport: Viewport,
    private readonly drawnState: () => ViewState<ThreadState>,
  ) {
    this.versionSteps = new VersionSteps(viewport);
    this.stall = new StallWatch(host);
    this.announcer = new Announcer(host.renderRoot.querySelector('[aria-live]')!, host.localizer);
    host.addController(this);
    host.addEventListener('ghost-version', ({ detail }) => {
      this.clearNotices();
      this.versionSteps.expect(detail);
    });
    // The viewport may have settled before this code came.
    viewport.schedule();
    // So may the thread's last update, which would have drawn the follow-ups.
    queueMicrotask(() => host.requestUpdate());
  }

  hostConnected(): void {
    this.listening = new AbortController();
    listenToReader(this.viewport, this.listening.signal);
  }

  hostDisconnected(): void {
    this.listening?.abort();
  }

  get isScrolledAway(): boolean {
    const { scroller } = this.viewport;
    return !scroller.pinned && scroller.remaining > AWAY;
  }

  get isStalled(): boolean {
    return this.stall.isStalled;
  }

  /** Takes in the rows as they are now. `hasChanged` says that the messages are new since the last call. */
  observe(snapshot: ChatRuntimeSnapshot | undefined, hasChanged: boolean): void {
    const { host, stall } = this;
    const { list } = this.viewport;
    const last = list.rows.at(-1)?.message;
    const replying = (!!snapshot && isBusy(snapshot.controller.status)) || last?.status === 'streaming';
    const requests = [...list.live].flatMap((row) => row.requests ?? []);
    this.freshParts.observe(snapshot?.messages ?? [], replying);
    stall.observe(replying && !requests.length && host.isConnected, hasChanged);
    this.announcer.observe({ replying, last, requests, status: statusText(snapshot, stall.isStalled, host.localizer) });
  }

  updateJump(): void {
    const offscreen = reuse(this.offscreen, findOffscreen(this.viewport));
    if (offscreen !== this.offscreen) this.host.requestUpdate();
    this.offscreen = offscreen;
  }

  leaveThread(): void {
    this.offscreen = { end: false };
    this.versionSteps.forget();
    this.announcer.reset();
    this.freshParts.reset();
  }

  startTurn(): void {
    this.clearNotices();
    this.versionSteps.forget();
  }

  /** Failures and unanswered confirmations belong to the thread as it was. */
  private clearNotices(): void {
    for (const [, state] of messageStates(this.drawnState())) {
      if (state.value.failure ?? state.value.confirming) state.set({ failure: undefined, confirming: undefined });
    }
  }

  /** A command can remove its own message and then fail. Its failure shows here instead, with the text of an edit. */
  renderOrphanedFailures(hasMessage: (id: string) => boolean) {
    return messageStates(this.drawnState())
      .filter(([key, { value }]) => value.failure && !hasMessage(messageIdOf(key)))
      .map(([, { value }]) => [
        value.edit ? html`<div class="plain you" .textContent=${value.edit.text}></div>` : nothing,
        failureNotice(value.failure),
      ]);
  }

  renderFollowUps(snapshot: ChatRuntimeSnapshot | undefined) {
    return renderFollowUps(this.host, snapshot);
  }

  renderJump() {
    return renderJump(this.offscreen, this.host.localizer, this.handleJump);
  }

  private readonly handleJump = (request?: Row): void => {
    this.viewport.focus();
    if (request) goToRequest(this.viewport, request);
    else this.viewport.goTo(undefined);
  };
}
