import { html, isServer, nothing } from 'lit';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import { partsOf } from '../../../runtime/transcript.js';
import type { GhostChat } from '../../chat/chat/chat.js';
import { sharedLength } from '../../parts/run/shared-length.js';
import { ChatRuntimeController } from '../../shared/controllers/runtime-controller.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';

const lazyPanel = lazy(() => import('../panel/define.js'), 'GhostPanel');

const hasMarkedPart = (message: ChatMessage) =>
  partsOf(message).some((part) => !!(part as { artifact?: unknown })?.artifact);

/** Gives an app its panel, once it has `artifacts` or its backend has marked one. */
export class PanelController {
  private readonly module: LazyController<unknown>;
  private readonly marks: ChatRuntimeController<boolean>;
  private checked: readonly ChatMessage[] = [];
  private hasSeenMark = false;
  private wasRunning = false;
  /** The first mark came with a run, and not with history. */
  private isLive = false;

  constructor(private readonly host: GhostChat) {
    this.module = new LazyController<unknown>(host, lazyPanel);
    this.marks = new ChatRuntimeController(host, this.findMark, { store: () => host.source.store });
  }

  private readonly findMark = ({ messages, controller: { status } }: ChatRuntimeSnapshot): boolean => {
    if (this.hasSeenMark) return true;
    const isRunning = status === 'submitted' || status === 'streaming';
    this.hasSeenMark = messages.slice(sharedLength(this.checked, messages)).some(hasMarkedPart);
    this.isLive = this.hasSeenMark && (isRunning || this.wasRunning);
    this.wasRunning = isRunning;
    this.checked = this.hasSeenMark ? [] : messages;
    return this.hasSeenMark;
  };

  /** Until the panel's code is here, the transcript shows each part in full. */
  render(): unknown {
    if (isServer || !(this.host.artifacts || this.marks.value) || !this.module.use()) return nothing;
    return html`<ghost-panel
      .isForLiveArtifact=${this.isLive}
      exportparts="artifact-panel,artifact-header,artifact-toolbar,resizer,run-html"
    ></ghost-panel>`;
  }
}
