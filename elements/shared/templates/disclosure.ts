import { css, html, nothing, type TemplateResult } from 'lit';
import type { ViewState } from '../controllers/view-state.js';
import { CHEVRON, icon } from '../theme/icons.js';
import { SPINNER } from '../theme/part-icons.js';
import { border, danger, muted, text } from '../theme/tokens.js';

export interface DisclosureState {
  /** Set only by the reader's own toggle. */
  open: boolean;
}

export interface DisclosureOptions {
  readonly state: ViewState<DisclosureState>;
  /** Applies until the reader has toggled the line. */
  readonly openByDefault?: boolean;
  readonly summary: unknown;
  /** Called only while open, so that a folded value costs nothing. */
  readonly body?: () => unknown;
}

/** A quiet line that opens. */
export function disclosure({ state, openByDefault = false, summary, body }: DisclosureOptions): TemplateResult {
  const open = state.value.open ?? openByDefault;
  const toggle = () => state.set({ open: !open });
  return html`
    <button type="button" part="summary" class="line" aria-expanded=${open ? 'true' : 'false'} @click=${toggle}>
      ${summary}${icon(CHEVRON, 'chevron')}
    </button>
    ${open && body ? html`<div part="details" class="details">${body()}</div>` : nothing}
  `;
}

export function stateIcon(path: string, isFault = false): TemplateResult {
  return html`<span class="state ${path === SPINNER ? 'spin' : ''} ${isFault ? 'failed' : ''}">${icon(path)}</span>`;
}

export const disclosureStyles = css`
  .line {
    display: flex;
    align-items: center;
    gap: 8px;
    width: fit-content;
    max-width: 100%;
    min-height: 28px;
    margin: 0;
    padding: 0;
    border: 0;
    border-radius: 6px;
    background: none;
    color: ${muted};
    font: inherit;
    font-size: 0.9375em;
    line-height: 1.4;
    text-align: start;
  }
  button.line {
    cursor: pointer;
  }
  button.line:hover {
    color: ${text};
  }
  .state {
    display: flex;
    flex: none;
  }
  .failed {
    color: ${danger};
  }
  .spin {
    animation: spin 1s linear infinite;
  }
  .chevron {
    width: 0.9em;
    height: 0.9em;
    margin-inline-start: -3px;
    transition: rotate 0.15s;
  }
  .line:dir(rtl) .chevron {
    rotate: 180deg;
  }
  .line[aria-expanded='true'] .icon.chevron {
    rotate: 90deg;
  }
  .details {
    margin-block: 4px;
    margin-inline-start: 8px;
    padding-block: 2px;
    padding-inline-start: 16px;
    border-inline-start: 1px solid ${border};
  }
  @keyframes spin {
    to {
      rotate: 360deg;
    }
  }
`;
