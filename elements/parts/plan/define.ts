import { define } from '../../shared/base/define.js';
import { GhostPlan } from './plan.js';

define('ghost-plan', GhostPlan);

declare global {
  interface HTMLElementTagNameMap {
    'ghost-plan': GhostPlan;
  }
}

export { GhostPlan };
