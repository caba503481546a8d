import { isRecord } from '../../../runtime/equal.js';

const STATUSES = ['pending', 'in_progress', 'completed', 'cancelled'] as const;

export type PlanStatus = (typeof STATUSES)[number];

/** One entry of a to-do list, in the shape that OpenCode and LangChain write. */
export interface PlanItem {
  readonly content: string;
  readonly status: PlanStatus;
}

function isPlanItem(item: unknown): item is PlanItem {
  return isRecord(item) && typeof item.content === 'string' && STATUSES.includes(item.status as PlanStatus);
}

export function isPlan(items: unknown): items is readonly PlanItem[] {
  return Array.isArray(items) && items.every(isPlanItem);
}

export function isOpenItem({ status }: PlanItem): boolean {
  return status === 'pending' || status === 'in_progress';
}
