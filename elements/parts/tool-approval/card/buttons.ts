import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { repeat } from 'lit/directives/repeat.js';
import type { ToolApproval } from '../../../../runtime/model/parts.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { isComposing } from '../../../shared/base/keys.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import { button } from '../../../shared/templates/button.js';
import type { ClickGuard } from '../../request/click-guard.js';
import { choicesOf, type Choice } from './choices.js';
import type { ApprovalState } from './state.js';

/** What the controls at the foot of a card are drawn from. */
export interface Controls {
  readonly host: GhostElement;
  readonly approval: ToolApproval;
  readonly state: ViewState<ApprovalState>;
  readonly guard: ClickGuard;
  /** Why nothing can be decided now. */
  readonly lockReason?: string;
  /** All that would be approved is drawn. */
  readonly isReadable: boolean;
  /** Decides the call as it was drawn. */
  readonly decide: (choice: Pick<Choice, 'approved' | 'choiceId'>) => void;
}

export function renderReasonField({ host, approval: { unconfirmed }, state, guard, lockReason, decide }: Controls) {
  const reason = unconfirmed ? unconfirmed.reason : state.value.reason;
  if (reason === undefined) return nothing;
  const label = host.localizer.text('denyReason');
  const handleInput = (event: Event) => state.set({ reason: (event.target as HTMLInputElement).value });
  const handleKeydown = (event: KeyboardEvent) => {
    const denies = event.key === 'Enter' && !event.repeat && !isComposing(event);
    if (!denies) return;
    // Focus may be on Undo by the time that the browser acts on this key.
    event.preventDefault();
    if (!lockReason && guard.settled) decide({ approved: false });
  };
  return html`<input
    dir="auto"
    aria-label=${label}
    placeholder=${label}
    ?readonly=${!!unconfirmed || !!state.value.sent}
    .value=${live(reason)}
    @input=${handleInput}
    @keydown=${handleKeydown}
  />`;
}

function renderReasonButton({ host, approval, state }: Controls) {
  if (approval.takesReason === false || state.value.reason !== undefined) return nothing;
  async function askForReason(): Promise<void> {
    state.set({ reason: '' });
    await host.updateComplete;
    host.renderRoot.querySelector('input')?.focus();
  }
  return button({ label: host.localizer.text('addReason'), classes: 'quiet', onClick: () => void askForReason() });
}

function renderChoice(choice: Choice, { guard, lockReason, isReadable, decide }: Controls) {
  const needsMore = choice.approved && !isReadable;
  const isBlocked = !!lockReason || needsMore;
  const handleClick = (click: MouseEvent) => !isBlocked && guard.accepts(click) && decide(choice);
  return html`
    <button
      type="button"
      part=${choice.part}
      class="button ${choice.part === 'approve' ? 'primary' : ''} ${isBlocked ? '' : 'live'}"
      aria-disabled=${isBlocked || !guard.settled ? 'true' : nothing}
      aria-describedby=${needsMore ? 'more' : choice.covers?.length ? 'covers' : nothing}
      @click=${handleClick}
    >
      ${choice.label}
    </button>
  `;
}

export function renderButtons(controls: Controls, editButton: unknown) {
  const { host, approval, guard, lockReason } = controls;
  return html`
    <div class="buttons" @pointerover=${guard.track} @pointermove=${guard.track}>
      <span class="note">
        <span role="status">${lockReason}</span>
        ${lockReason ? nothing : html`${editButton} ${renderReasonButton(controls)}`}
      </span>
      ${repeat(
        approval.unconfirmed ? [] : choicesOf(approval, host.localizer),
        ({ part, choiceId }) => `${part}:${choiceId}`,
        (choice) => renderChoice(choice, controls),
      )}
    </div>
  `;
}
