import { css, html, nothing, type ReactiveController } from 'lit';
import { emit } from '../../shared/base/events.js';
import { isComposing } from '../../shared/base/keys.js';
import { button } from '../../shared/templates/button.js';
import { failureNotice } from '../../shared/templates/notice.js';
import { insertAtCaret } from '../../shared/templates/text-box.js';
import { CHECK, CLOSE } from '../../shared/theme/icons.js';
import { danger, hover, muted, radius, text } from '../../shared/theme/tokens.js';
import type { AidContext } from '../aids/context.js';
import { append } from '../aids/write.js';
import type { Draft } from '../composer/drafts.js';
import { canRecognize, spaceBetween } from './recognizer.js';
import { canRecord } from './recorder.js';
import { Take } from './take.js';

const MICROPHONE = 'M12 3a3 3 0 0 1 3 3v5a3 3 0 0 1-6 0V6a3 3 0 0 1 3-3zM5.5 11a6.5 6.5 0 0 0 13 0M12 17.5V21';

const STATUS = { starting: 'microphoneWaiting', listening: 'listening', transcribing: 'transcribing' } as const;
/** How much of the end of what was heard is on show. */
const HEARD_LENGTH = 160;

/** A composer's microphone button. Each thread has its own take, and only that of the thread on screen can be listening. */
export class Dictation implements ReactiveController {
  private readonly takes = new Map<Draft, Take>();
  /** A composer that is hidden, as in a launcher that closes, has no button left to stop with. */
  private readonly visibility = new ResizeObserver(() => this.context.input.offsetWidth || this.take?.finish());

  constructor(private readonly context: AidContext) {
    context.host.addController(this);
    context.host.renderRoot.addEventListener('keydown', this.handleKeydown as EventListener);
  }

  private get take(): Take | undefined {
    return this.takes.get(this.context.draft());
  }

  private get isBusy(): boolean {
    return !!this.take && this.take.stage !== 'ended';
  }

  private get isOffered(): boolean {
    const { transcribe, dictation } = this.context.host;
    return transcribe ? canRecord() : !!dictation && canRecognize();
  }

  hostConnected(): void {
    this.visibility.observe(this.context.input);
  }

  hostUpdated(): void {
    for (const [draft, take] of this.takes) if (draft !== this.context.draft() || !this.isOffered) take.finish();
    this.context.input.closest('.card')!.toggleAttribute('data-takes-escape', this.isBusy);
  }

  /** A composer that is only being moved is back before the check. */
  hostDisconnected(): void {
    this.visibility.disconnect();
    queueMicrotask(() => {
      if (!this.context.host.isConnected) for (const take of this.takes.values()) take.cancel();
    });
  }

  private readonly handleKeydown = (event: KeyboardEvent): void => {
    const isForMenu = !!this.context.host.renderRoot.querySelector('.menu');
    if (event.key === 'Escape' && this.isBusy && !isForMenu && !isComposing(event)) this.cancel();
  };

  private start(): void {
    const { host } = this.context;
    const draft = this.context.draft();
    const take = new Take({
      transcribe: host.transcribe,
      lang: host.localizer.lang,
      threadId: draft.threadId,
      onChange: () => host.requestUpdate(),
      onText: (text) => this.write(draft, text),
      onError: (error) => emit(host, 'ghost-error', { error }),
    });
    this.takes.set(draft, take);
    host.requestUpdate();
  }

  private readonly cancel = (): void => {
    this.take?.cancel();
    this.context.input.focus();
  };

  /** The words go to the caret, and replace nothing. Focus is taken from no one but the composer's own buttons. */
  private write(draft: Draft, words: string): void {
    const { host, input } = this.context;
    if (draft !== this.context.draft() || !host.shadowRoot!.activeElement)
      return append(draft, spaceBetween(draft.text, words) + words);
    const { value, selectionEnd: caret } = input;
    const rest = value.slice(caret);
    input.setSelectionRange(caret, caret);
    const after = /^\p{P}/u.test(rest) ? '' : spaceBetween(words, rest);
    insertAtCaret(input, spaceBetween(value.slice(0, caret), words) + words + after);
  }

  renderNotice(): unknown {
    const { take } = this;
    const { localizer } = this.context.host;
    if (!take?.failure) return nothing;
    const retry = () => {
      take.retry();
      this.context.input.focus();
    };
    const actions = html`
      <span class="dictation-actions">
        ${take.audio ? button({ label: localizer.text('retry'), onClick: retry }) : nothing}
        ${button({ label: localizer.text('dismiss'), icon: CLOSE, classes: 'quiet', onClick: this.cancel })}
      </span>
    `;
    return failureNotice(localizer.text(take.failure), actions);
  }

  /** One button both starts and finishes, so that focus stays on it. */
  renderControls(): unknown {
    const { take, isBusy } = this;
    const { localizer } = this.context.host;
    if (!this.isOffered && !isBusy) return nothing;
    const stage = take?.stage ?? 'ended';
    const status = stage === 'ended' ? undefined : localizer.text(STATUS[stage]);
    const heard = isBusy ? take!.heard.replace(new RegExp(`^.+(?=.{${HEARD_LENGTH}}$)`, 'su'), '…') : '';
    const cancel = button({
      label: localizer.text('cancelDictation'),
      icon: CLOSE,
      classes: 'quiet dictate',
      onClick: this.cancel,
    });
    return html`
      <div class="dictation ${isBusy ? stage : 'unseen'}">
        <span role="status">${status}</span>
        <bdi>${heard}</bdi>
      </div>
      ${isBusy ? cancel : nothing}
      ${button({
        label: localizer.text(isBusy ? 'finishDictation' : 'dictate'),
        icon: isBusy ? CHECK : MICROPHONE,
        classes: `quiet dictate ${isBusy ? 'on' : ''}`,
        part: 'dictate',
        disabledReason: stage === 'listening' ? undefined : status,
        onClick: () => (isBusy ? take!.finish() : this.start()),
      })}
    `;
  }
}

export const styles = [
  css`
    .button.dictate.square {
      width: 36px;
      min-height: 36px;
      border-radius: calc(${radius} * 1.5);
      font-size: 1.125em;
    }
    .button.dictate.on {
      background: ${hover};
      color: ${text};
    }
    .dictation-actions {
      display: flex;
      align-items: center;
      gap: 4px;
      margin-inline-start: auto;
    }
    .notice:has(> .dictation-actions) {
      padding-inline-end: 6px;
    }
    .row:has(> .dictation:not(.unseen)) {
      flex-wrap: wrap;
    }
    .dictation:not(.unseen) {
      flex: 1 0 100%;
      order: -1;
      max-width: 100%;
      padding: 0 8px;
      color: ${muted};
      font-size: 0.875em;
      line-height: 1.5;
      overflow-wrap: anywhere;
    }
    .dictation bdi {
      color: ${text};
    }
    .dictation.listening::before {
      content: '';
      display: inline-block;
      width: 0.6em;
      height: 0.6em;
      margin-inline-end: 0.25em;
      border-radius: 50%;
      background: ${danger};
      animation: listening 0.8s ease-in-out infinite alternate;
      forced-color-adjust: none;
    }
    @keyframes listening {
      to {
        opacity: 0.3;
      }
    }
  `,
];
