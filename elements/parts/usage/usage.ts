import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { TokenUsage } from '../../../runtime/model/message.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { ChatRuntimeController } from '../../shared/controllers/runtime-controller.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { viewStrings } from '../../shared/i18n/view-strings.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { styles } from './styles.js';
import { countsIn, createUsageSelector } from './thread-usage.js';

addEnglish(viewStrings);

const NEARLY_FULL = 0.9;
/** In pixels, between the details and the button or the edge of the window. */
const MARGIN = 8;

const ROWS = [
  ['inputTokens', 'usageInput', ''],
  ['cachedInputTokens', 'usageCached', 'within'],
  ['outputTokens', 'usageOutput', ''],
  ['reasoningTokens', 'usageReasoning', 'within'],
] as const;

/**
 * The tokens that a thread or a message has used, and how full the model's context is. It opens to the exact counts, and
 * shows nothing while nothing is known.
 *
 * @csspart summary - The button.
 * @csspart details - What it opens.
 */
export class GhostUsage extends GhostElement {
  static override styles = [baseStyles, buttonStyles, styles];

  /** The counts to show, such as a message's. Without it, those of the thread's messages are added up. */
  @property({ type: Object }) usage?: TokenUsage;
  /** Used in place of the nearest provider's store. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** How many tokens the model's context holds. It replaces what the backend reports. */
  @property({ type: Number, attribute: 'context-window' }) contextWindow?: number;

  private readonly thread = new ChatRuntimeController(this, createUsageSelector(), { store: () => this.store });

  private format(value: number, options?: Intl.NumberFormatOptions): string {
    return value.toLocaleString(this.localizer.lang, options);
  }

  /** Puts the details above the button, or below it where there is no room, and inside the window. */
  private place({ currentTarget, newState }: ToggleEvent): void {
    const details = currentTarget as HTMLElement;
    details.classList.toggle('placed', newState === 'open');
    if (newState !== 'open') return;
    const anchor = this.renderRoot.querySelector('button')!.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height } = details;
    const above = anchor.top - height - MARGIN;
    const left = Math.min(
      anchor.left + (anchor.width - width) / 2,
      document.documentElement.clientWidth - width - MARGIN,
    );
    details.style.left = `${Math.max(MARGIN, left) + scrollX}px`;
    details.style.top = `${(above < MARGIN ? anchor.bottom + MARGIN : above) + scrollY}px`;
  }

  private renderShare(share: number) {
    // Rounding never says that a context is empty or full when it is not.
    const percent = share > 0 && share < 1 ? Math.min(0.99, Math.max(0.01, share)) : share;
    return html`
      <svg class="icon" viewBox="0 0 24 24" aria-hidden="true">
        <circle class="track" cx="12" cy="12" r="9"></circle>
        <circle cx="12" cy="12" r="9" pathLength="100" stroke-dasharray="${percent * 100} 100"></circle>
      </svg>
      <bdi>${this.t('usageShare', { share: this.format(percent, { style: 'percent' }) })}</bdi>
    `;
  }

  private renderRow(label: string, value: string, className = '') {
    return html`
      <dt class=${className}>${label}</dt>
      <dd class=${className}><bdi>${value}</bdi></dd>
    `;
  }

  private renderRows(usage: TokenUsage, window: number | undefined) {
    const used = usage.contextTokens;
    const context = used !== undefined && (window ? this.t('usageOfWindow', { used, window }) : this.format(used));
    return [
      context ? this.renderRow(this.t('usageContext'), context) : nothing,
      ROWS.map(([field, label, className]) => {
        const count = usage[field];
        const isShown = className ? !!count : count !== undefined;
        return isShown ? this.renderRow(this.t(label), this.format(count!), className) : nothing;
      }),
    ];
  }

  override render() {
    const usage = countsIn(this.usage ?? this.thread.value);
    const { inputTokens = 0, outputTokens = 0, contextTokens } = usage;
    const window = countsIn({ contextWindow: this.contextWindow }).contextWindow || usage.contextWindow;
    const share = window && contextTokens !== undefined ? contextTokens / window : undefined;
    const count = inputTokens + outputTokens || contextTokens;
    if (!count) return nothing;
    const amount = this.format(count, { notation: 'compact' });
    return html`
      <button
        type="button"
        part="summary"
        class="button quiet ${share && share >= NEARLY_FULL ? 'full' : ''}"
        popovertarget="details"
      >
        ${share === undefined ? this.t('usageTokens', { count, amount }) : this.renderShare(share)}
      </button>
      <div id="details" part="details" role="group" aria-label=${this.t('usage')} popover @toggle=${this.place}>
        <dl>${this.renderRows(usage, window)}</dl>
      </div>
    `;
  }
}
