import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { commonStyles, GhostElement } from '../../shared/base/ghost-element.js';
import { ViewStateController } from '../../shared/controllers/view-state.js';
import { partStrings } from '../../shared/i18n/part-strings.js';
import { planStrings } from '../../shared/i18n/plan-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';
import { disclosure, disclosureStyles, stateIcon, type DisclosureState } from '../../shared/templates/disclosure.js';
import { notice } from '../../shared/templates/notice.js';
import { CIRCLE } from '../../shared/theme/icons.js';
import { DASH, DONE, SPINNER } from '../../shared/theme/part-icons.js';
import { TOOL_ICONS } from '../tool/icons.js';
import { isOpenItem, isPlan, type PlanItem, type PlanStatus } from './items.js';
import { styles } from './styles.js';

addEnglish({ ...partStrings, ...planStrings });

const STATUSES: Record<PlanStatus, [word: keyof GhostStrings, icon: string]> = {
  pending: ['stepPending', CIRCLE],
  in_progress: ['planInProgress', `${CIRCLE}M8.5 12h7M12.5 9l3 3-3 3`],
  completed: ['toolDone', DONE],
  cancelled: ['toolCancelled', DASH],
};

function currentOf(items: readonly PlanItem[]): PlanItem | undefined {
  return items.find(({ status }) => status === 'in_progress') ?? items.find(isOpenItem);
}

/**
 * A to-do list with its progress. Folded, it shows the current item.
 *
 * @csspart summary - The line with the progress.
 * @csspart details - The box around the list.
 * @csspart plan-item - One item.
 */
export class GhostPlan extends GhostElement {
  static override styles = [commonStyles, disclosureStyles, styles];

  /** Each is `{ content, status }`, with the status `pending`, `in_progress`, `completed` or `cancelled`. As an attribute, a JSON array. */
  @property({ type: Array }) items?: readonly PlanItem[];
  /** The agent is at work, so the item in progress shows a spinner. */
  @property({ type: Boolean }) running = false;
  /** The list starts folded. The reader's own toggle wins. */
  @property({ type: Boolean }) folded = false;

  private readonly viewState = new ViewStateController<DisclosureState>(this);
  private scrolledTo?: Element | null;

  /** A long list scrolls to each item as that becomes the current one, and otherwise stays where the reader put it. */
  protected override updated(): void {
    const current = this.renderRoot.querySelector<HTMLElement>('.current-item');
    if (current && current !== this.scrolledTo) {
      const list = current.parentElement!;
      list.scrollTop = current.offsetTop - (list.clientHeight - current.offsetHeight) / 2;
    }
    this.scrolledTo = current;
  }

  private renderItem({ content, status }: PlanItem, isCurrent: boolean) {
    const [word, path] = STATUSES[status];
    const isInProgress = status === 'in_progress';
    return html`
      <li
        part="plan-item"
        class="${status} ${isCurrent ? 'current-item' : ''}"
        aria-current=${isInProgress ? 'step' : nothing}
      >
        ${stateIcon(isInProgress && this.running ? SPINNER : path)}
        <bdi>${content}</bdi>
        <span class="unseen">${this.t(word)}</span>
      </li>
    `;
  }

  private renderList(items: readonly PlanItem[]) {
    const current = currentOf(items);
    return html`
      <ol aria-label=${this.t('plan')} tabindex="0">
        ${items.map((item) => this.renderItem(item, item === current))}
      </ol>
    `;
  }

  private renderSummary(items: readonly PlanItem[]) {
    const done = items.filter(({ status }) => status === 'completed').length;
    const count = items.filter(({ status }) => status !== 'cancelled').length;
    const isOpen = this.viewState.state.value.open ?? !this.folded;
    return html`
      ${stateIcon(TOOL_ICONS.plan)}
      <span class="title">${this.t('plan')}</span>
      <span class="progress">${this.t('planProgress', { done, count })}</span>
      <bdi class="current">${isOpen ? nothing : currentOf(items)?.content}</bdi>
    `;
  }

  override render(): unknown {
    const { items } = this;
    if (items === undefined || items?.length === 0) return nothing;
    if (!isPlan(items))
      return notice({ text: this.t('unreadable', { cause: 'A plan is a list of { content, status }.' }) });
    const list = disclosure({
      state: this.viewState.state,
      openByDefault: !this.folded,
      summary: this.renderSummary(items),
      body: () => this.renderList(items),
    });
    return html`<div class="card">${list}</div>`;
  }
}
