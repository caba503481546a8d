import { css, html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { button } from '../../../shared/templates/button.js';
import { border, muted } from '../../../shared/theme/tokens.js';
import { createFrame, LEFT, pageAllowsFrames } from './sandbox.js';

const LINES = { idle: 'htmlIdle', running: 'htmlRunning', left: 'htmlLeft', forbidden: 'htmlForbidden' } as const;

/** Generated HTML. It shows its content, which is the source, until the reader runs it. Any change of the HTML stops it. */
export class GhostHtmlView extends GhostElement {
  static override styles = [
    commonStyles,
    css`
      :host {
        display: flex;
        flex: 1;
        flex-direction: column;
        min-height: 0;
      }
      .bar {
        display: flex;
        align-items: center;
        gap: 12px;
        min-height: 53px;
        padding: 8px 16px;
        border-bottom: 1px solid ${border};
      }
      p {
        flex: 1;
        margin: 0;
        color: ${muted};
        font-size: 0.8125em;
        line-height: 1.4;
      }
      /* Pages are written for a white canvas. */
      iframe {
        flex: 1;
        width: 100%;
        min-height: 0;
        border: 0;
        background: #fff;
        color-scheme: light;
      }
    `,
  ];

  @property({ attribute: false }) source = '';
  @property({ attribute: false }) name = '';
  /** More of the HTML is coming, so it cannot be run yet. */
  @property({ attribute: false }) streaming = false;

  @state() private stage: keyof typeof LINES = 'idle';
  private frame?: HTMLIFrameElement;

  override connectedCallback(): void {
    super.connectedCallback();
    addEventListener('message', this.handleMessage);
  }

  /** A frame that is put back in the page loads again, which nobody has asked for. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    removeEventListener('message', this.handleMessage);
    this.stop('idle');
  }

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('source')) this.stop('idle');
  }

  private async run(): Promise<void> {
    const { source } = this;
    const isAllowed = await pageAllowsFrames(this.renderRoot);
    if (source !== this.source || !this.isConnected || this.frame) return;
    if (isAllowed) this.frame = createFrame(source, this.name);
    this.stage = isAllowed ? 'running' : 'forbidden';
  }

  private stop(stage: 'idle' | 'left'): void {
    const { frame } = this;
    if (frame && this.shadowRoot!.activeElement === frame) this.renderRoot.querySelector('button')!.focus();
    frame?.remove();
    this.frame = undefined;
    this.stage = stage;
  }

  private readonly handleMessage = ({ source, data }: MessageEvent): void => {
    if (data === LEFT && source && source === this.frame?.contentWindow) this.stop('left');
  };

  override render(): unknown {
    const { stage, frame } = this;
    const toggle = button({
      label: this.t(frame ? 'stop' : 'htmlRun'),
      classes: frame ? '' : 'primary',
      part: 'run-html',
      disabled: stage === 'forbidden',
      disabledReason: this.streaming ? this.t('artifactWriting') : undefined,
      onClick: () => (frame ? this.stop('idle') : void this.run()),
    });
    return html`
      <div class="bar">
        <p role="status">${this.t(LINES[stage])}</p>
        ${toggle}
      </div>
      ${frame ?? nothing}
      <slot ?hidden=${!!frame}></slot>
    `;
  }
}
