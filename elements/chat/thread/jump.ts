import { nothing } from 'lit';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { button } from '../../shared/templates/button.js';
import { ARROW_DOWN } from '../../shared/theme/icons.js';
import type { Row } from './row.js';
import type { Offscreen } from './viewport.js';

/** The button that leads to a request that the reader cannot see, or else to the end. `onJump` gets the request's row. */
export function renderJump({ end, request }: Offscreen, localizer: Localizer, onJump: (request?: Row) => void) {
  if (request?.requests) {
    const label = localizer.text(request.requests[0]!.type === 'tool' ? 'approvalWaiting' : 'answerWaiting');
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
