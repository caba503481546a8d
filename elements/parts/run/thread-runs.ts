import { css, html, nothing } from 'lit';
import { isBusy } from '../../../runtime/adapter/capabilities.js';
import { endsWithRequest } from '../../../runtime/last-turn.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../runtime/model/snapshot.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { columnWidth } from '../../shared/theme/tokens.js';
import { createPlanFinder } from '../plan/find-plan.js';
import { isOpenItem } from '../plan/items.js';
import { lazyPlan } from '../plan/lazy-plan.js';
import type { ToolViews } from '../tool/tool-views.js';
import { RunJoiner } from './join-runs.js';
import { scrolledAway } from './reading.js';

/** The plan's view state stands among those of the messages, so its name must be no message's ID. */
const PLAN_STATE_KEY = '\nplan';

/** What a thread does once it has a tool call: it draws each run as one row, and keeps the plan in sight. */
export class ThreadRuns {
  readonly joiner = new RunJoiner();
  private readonly planCode;
  private toolViews?: ToolViews;
  private findPlan = createPlanFinder(undefined);

  constructor(thread: GhostElement, isScrolledAway: () => boolean) {
    this.planCode = new LazyController(thread, lazyPlan);
    scrolledAway.set(thread, isScrolledAway);
  }

  renderPlan(messages: readonly ChatMessage[], snapshot?: ChatRuntimeSnapshot, toolViews?: ToolViews): unknown {
    if (toolViews !== this.toolViews) this.findPlan = createPlanFinder((this.toolViews = toolViews));
    const items = this.findPlan(messages);
    if (!items?.some(isOpenItem)) return nothing;
    const running = !!snapshot && isBusy(snapshot.controller.status) && !endsWithRequest(messages.at(-1));
    return this.planCode.render(
      () => html`
        <ghost-plan
          part="plan"
          exportparts="summary,details,plan-item"
          .stateKey=${PLAN_STATE_KEY}
          .items=${items}
          .running=${running}
        ></ghost-plan>
      `,
    );
  }
}

export const threadRunStyles = [
  css`
    ghost-plan {
      --plan-list-height: min(9.5em, 18dvh);
      flex: none;
      width: min(100% - 32px, ${columnWidth} + 8px);
      margin: 0 auto 4px;
    }
  `,
];
