import { html, nothing, type ReactiveController } from 'lit';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import type { Threads } from '../../../runtime/threads/model.js';
import { emit } from '../../shared/base/events.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { launcherStrings } from '../../shared/i18n/launcher-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { button } from '../../shared/templates/button.js';
import { RETRY } from '../../shared/theme/icons.js';
import type {} from '../thread-list/data.js';

addEnglish(launcherStrings);

export interface RestartOptions {
  readonly store: () => ChatRuntimeStore | undefined;
  readonly threads: () => Threads | undefined;
  readonly focusChat: () => void;
}

/** The button that starts a new conversation. It asks first, because the panel has no list that leads back to the old one. */
export class RestartController implements ReactiveController {
  /** The thread that the reader is being asked about. */
  private askingFor?: string;
  /** The thread that the button was last drawn for. */
  private drawnFor?: string;
  private unsubscribe?: () => void;

  constructor(
    private readonly host: GhostElement & { readonly open: boolean; readonly restartable: boolean },
    private readonly options: RestartOptions,
  ) {
    host.addController(this);
  }

  hostUpdate(): void {
    this.drawnFor = this.threadToLeave;
    if (this.askingFor !== this.drawnFor || !this.host.open) this.askingFor = undefined;
  }

  hostUpdated(): void {
    const { host } = this;
    this.unsubscribe?.();
    const store = host.isConnected ? this.options.store() : undefined;
    this.unsubscribe = store?.subscribe(() => this.threadToLeave === this.drawnFor || host.requestUpdate());
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
  }

  /** The open thread, if it has messages and something can replace it. */
  private get threadToLeave(): string | undefined {
    const snapshot = this.options.store()?.getSnapshot();
    const canRestart = this.host.restartable || this.options.threads();
    return canRestart && snapshot?.messages.length ? snapshot.identity.threadId : undefined;
  }

  private async setQuestion(threadId: string | undefined): Promise<void> {
    const { host } = this;
    this.askingFor = threadId;
    host.requestUpdate();
    await host.updateComplete;
    host.renderRoot.querySelector<HTMLElement>(threadId ? '.question button' : '.restart')?.focus();
  }

  private readonly cancel = (): void => void this.setQuestion(undefined);

  private readonly restart = (): void => {
    this.askingFor = undefined;
    this.host.requestUpdate();
    if (emit(this.host, 'ghost-thread-new', {})) this.options.threads()?.newThread();
    this.options.focusChat();
  };

  private readonly handleKeydown = (event: KeyboardEvent): void => {
    if (event.key !== 'Escape') return;
    event.preventDefault();
    this.cancel();
  };

  renderButton() {
    const { drawnFor } = this;
    if (!drawnFor) return nothing;
    const label = this.host.localizer.text('startAgain');
    const onClick = () => void this.setQuestion(drawnFor);
    return button({ label, icon: RETRY, classes: 'quiet restart', part: 'restart', onClick });
  }

  renderQuestion() {
    if (!this.askingFor) return nothing;
    const { localizer } = this.host;
    return html`
      <div class="question" role="group" aria-labelledby="question" data-takes-escape @keydown=${this.handleKeydown}>
        <span id="question">${localizer.text('confirmStartAgain')}</span>
        ${button({ label: localizer.text('cancel'), onClick: this.cancel })}
        ${button({ label: localizer.text('startAgain'), classes: 'primary', onClick: this.restart })}
      </div>
    `;
  }
}
