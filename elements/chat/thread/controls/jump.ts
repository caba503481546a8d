import { css, nothing } from 'lit';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { button } from '../../../shared/templates/button.js';
import { ARROW_DOWN } from '../../../shared/theme/icons.js';
import { background } from '../../../shared/theme/tokens.js';
import { offsetWithin } from '../measure.js';
import type { Row } from '../row.js';
import { AWAY, type Viewport } from '../viewport.js';

/** What the reader cannot see from where they are. */
export interface Offscreen {
  readonly end: boolean;
  /** A row that waits for them. */
  readonly request?: Row;
}

function requestCard(row: Row): Element {
  return row.full?.partsElement?.firstRequest ?? row.element;
}

function isInView({ fullRows, elements }: Viewport, row: Row): boolean {
  if (!fullRows.isNear(row)) return false;
  const view = elements.viewport.getBoundingClientRect();
  const card = requestCard(row).getBoundingClientRect();
  return card.bottom > view.top + AWAY && card.top < view.bottom - AWAY;
}

export function findOffscreen(viewport: Viewport): Offscreen {
  const { scroller, list } = viewport;
  const request = [...list.live].find((row) => row.requests && scroller.height && !isInView(viewport, row));
  return { end: !scroller.pinned && scroller.remaining > AWAY, request };
}

/** Brings a row's waiting request to the middle of the viewport. */
export function goToRequest(viewport: Viewport, row: Row): void {
  viewport.fullRows.revealRow(row);
  const card = requestCard(row);
  const at = (element: Element, fraction?: number) => offsetWithin(viewport.elements.content, element, fraction);
  const offset = at(card) - at(row.element) - Math.max(16, (viewport.scroller.height - at(card, 1) + at(card)) / 2);
  viewport.goTo({ key: row.key, offset });
}

/** The button that leads to a request that the reader cannot see, or else to the end. `onJump` gets the request's row. */
export function renderJump({ end, request }: Offscreen, localizer: Localizer, onJump: (request?: Row) => void) {
  if (request?.requests) {
    const label = localizer.text(request.requests[0]!.part.type === 'tool' ? 'approvalWaiting' : 'answerWaiting');
    return button({ label, classes: 'jump primary', part: 'jump', onClick: () => onJump(request) });
  }
  if (!end) return nothing;
  return button({
    label: localizer.text('jumpToLatest'),
    icon: ARROW_DOWN,
    classes: 'jump',
    part: 'jump',
    onClick: () => onJump(),
  });
}

export const jumpStyles = css`
  .button.jump {
    position: absolute;
    inset: auto auto 12px 50%;
    translate: -50%;
    box-shadow: 0 2px 10px rgb(0 0 0 / 12%);
    white-space: nowrap;
  }
  .button.jump:not(.primary) {
    background: ${background};
  }

  @media print {
    .button.jump {
      display: none;
    }
  }
`;
