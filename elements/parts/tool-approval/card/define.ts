import { define } from '../../../shared/base/define.js';
import { GhostApprovalCard } from './card.js';

define('ghost-approval-card', GhostApprovalCard);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-approval-card': GhostApprovalCard;
  }
}

export { GhostApprovalCard };
