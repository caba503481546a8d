import { html, isServer, type ReactiveController } from 'lit';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { endsWithRequest } from '../../../runtime/last-turn.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { isGhostElement, type GhostElement } from '../../shared/base/ghost-element.js';
import { ChatRuntimeController } from '../../shared/controllers/runtime-controller.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import { button } from '../../shared/templates/button.js';
import type { DisclosureState } from '../../shared/templates/disclosure.js';
import type { Block } from '../message-parts/blocks.js';
import { PAGE_SIZE } from '../message-parts/pages.js';
import { HEAD, RunFolding } from './folding.js';
import type { JoinedMessage } from './joined.js';
import { renderRunLine, type RunStage } from './line.js';
import { isBeingRead } from './reading.js';

interface RunState extends DisclosureState {
  showsAll: boolean;
}

/** The element that draws a message's parts. */
export interface RunHost extends GhostElement {
  readonly message?: JoinedMessage;
  readonly streaming: boolean;
}

/** The ID of the reply that the backend is working on. Between two steps of a run, no message says so itself. */
function selectWorkedOn({ controller, messages }: ChatRuntimeSnapshot): string | undefined {
  if (!isBusy(controller.status)) return undefined;
  return messages.findLast((message) => message?.actor !== 'system' && !message?.external)?.id;
}

/** Folds the blocks of a reply that is a run, and adds its line. */
export class RunView implements ReactiveController {
  private folding = new RunFolding();
  private partStates?: ViewState;
  private runtime?: ChatRuntimeController<string | undefined>;
  private head = HEAD;
  private isGrowing = false;
  private frame = 0;

  constructor(private readonly host: RunHost) {
    host.addController(this);
  }

  /** "Show all steps" adds one page in each frame. */
  hostUpdated(): void {
    if (!this.isGrowing || this.frame) return;
    this.frame = requestAnimationFrame(() => {
      this.frame = 0;
      this.head += PAGE_SIZE;
      this.host.requestUpdate();
    });
  }

  hostDisconnected(): void {
    this.isGrowing = false;
  }

  /** The blocks to draw. The first `unchanged` are those of the last call, and `partStates` has a state for each. */
  fold(blocks: readonly Block[], unchanged: number, partStates: ViewState): readonly Block[] {
    const isOtherMessage = partStates !== this.partStates;
    if (isOtherMessage) this.folding = new RunFolding();
    this.partStates = partStates;
    this.folding.update(blocks, isOtherMessage ? 0 : unchanged);
    this.isGrowing = false;
    return this.folding.isRun ? this.foldRun(blocks, partStates.child('run')) : blocks;
  }

  private foldRun(blocks: readonly Block[], state: ViewState<RunState>): Block[] {
    const { host, folding } = this;
    const { open, showsAll } = state.value;
    const stage = this.readStage();
    if (!open || !showsAll) this.head = HEAD;
    const { shown, lineAt, headEnd, hasGap } = folding.fold({
      open,
      isLive: stage !== 'over',
      head: this.head,
      isInUse: (key) => this.isInUse(key),
      isBeingRead: () => (!!open && !!showsAll) || (!isServer && host.hasUpdated && isBeingRead(host)),
    });
    const time = (host.message?.earlier?.[0] ?? host.message)?.workTime;
    const line = renderRunLine({ calls: folding.calls, stage, time, state, localizer: host.localizer });
    const result = shown.map((index) => blocks[index]!);
    const insert = (before: number, key: string, content: unknown) => {
      const at = shown.findIndex((index) => index >= before);
      result.splice(at < 0 ? shown.length : at, 0, { kind: 'drawn', key, content });
    };
    this.isGrowing = hasGap && !!showsAll;
    if (hasGap && !showsAll) insert(headEnd, 'show-all', this.renderShowAll(state));
    insert(lineAt, 'run', line);
    return result;
  }

  private readStage(): RunStage {
    const { message, streaming } = this.host;
    if (!this.runtime) {
      this.runtime = new ChatRuntimeController(this.host, selectWorkedOn);
      // The host's update has begun, so Lit will not call this.
      this.runtime.hostUpdate();
    }
    const isWorkedOn = !!message && this.runtime.value === (message.lastId ?? message.id);
    if (this.folding.isWaiting || endsWithRequest(message)) return 'waiting';
    return isWorkedOn || streaming || message?.status === 'streaming' ? 'working' : 'over';
  }

  private isInUse(key: string): boolean {
    const focused = this.host.shadowRoot?.activeElement;
    const state: ViewState<DisclosureState> | undefined = this.partStates!.children.get(key);
    return !!state?.value.open || (isGhostElement(focused) && focused.stateKey === key);
  }

  private renderShowAll(state: ViewState<RunState>) {
    const showAll = (event: Event) => {
      // The button is about to go, so focus moves to the step before the new ones.
      let step = (event.currentTarget as Element).closest('.show-all');
      while (step && step.localName !== 'ghost-tool') step = step.previousElementSibling;
      (step as HTMLElement | null)?.focus({ preventScroll: true });
      state.set({ showsAll: true });
    };
    return html`<div class="show-all">
      ${button({ label: this.host.localizer.text('runShowAll'), onClick: showAll })}
    </div>`;
  }
}
