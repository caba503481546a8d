import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { sharedLength } from '../run/shared-length.js';
import { viewNameOf, viewOf } from '../tool/call-view.js';
import { reportsFailure } from '../tool/outcome.js';
import type { ToolViews } from '../tool/tool-views.js';
import type { PlanItem } from './items.js';

type Plan = readonly PlanItem[];

/** The plan that a call has set. One that failed, or has not been allowed yet, sets none. */
function planOf(part: ChatPart, toolViews: ToolViews | undefined): Plan | undefined {
  if (part?.type !== 'tool' || typeof part.toolName !== 'string' || viewNameOf(part, toolViews) !== 'plan')
    return undefined;
  const { state, approval } = part;
  const isAllowed = !approval || (approval.state === 'approved' && !approval.unconfirmed);
  if (!isAllowed || !['input', 'running', 'output'].includes(state) || reportsFailure(part)) return undefined;
  try {
    const view = viewOf(part, toolViews);
    return view?.name === 'plan' ? view.items : undefined;
  } catch {
    // The call's own line reports a `map` that throws.
    return undefined;
  }
}

/** Makes a function that gives the last plan in a list. It reads only the items that have changed since its last call. */
function createFinder<Item>(read: (item: Item) => Plan | undefined) {
  const seen: Item[] = [];
  /** For each item, the last plan up to it. */
  const plans: (Plan | undefined)[] = [];
  return (items: readonly Item[]) => {
    seen.length = plans.length = sharedLength(seen, items);
    for (const item of items.slice(seen.length)) {
      plans.push(read(item) ?? plans.at(-1));
      seen.push(item);
    }
    return plans.at(-1);
  };
}

/** Makes a function that gives a thread's latest plan. A sub-agent's plan is not the thread's. */
export function createPlanFinder(toolViews: ToolViews | undefined) {
  const findInParts = createFinder<ChatPart>((part) => planOf(part, toolViews));
  return createFinder<ChatMessage>((message) => findInParts(partsOf(message)));
}
