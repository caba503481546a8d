import { define } from '../../../shared/base/define.js';
import { addEnglish } from '../../../shared/i18n/registry.js';
import { turnStrings } from '../../../shared/i18n/turn-strings.js';
import { GhostApprovalCard } from './card.js';

// The card shares Edit with a message's controls, which a page with a card alone never loads.
addEnglish({ edit: turnStrings.edit });
define('ghost-approval-card', GhostApprovalCard);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-approval-card': GhostApprovalCard;
  }
}

export { GhostApprovalCard };
