import type { ToolApproval } from '../../../../runtime/model/parts.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';

/** One of the card's deciding buttons. */
export interface Choice {
  readonly label: string;
  readonly part: 'approve' | 'deny' | 'choice';
  readonly approved: boolean;
  readonly choiceId?: string;
}

export function choicesOf({ choices }: ToolApproval, localizer: Localizer): Choice[] {
  const further = choices ?? [];
  return [
    { label: localizer.text('deny'), part: 'deny', approved: false },
    ...further.map(({ id, label, approved = true }) => ({ label, part: 'choice' as const, approved, choiceId: id })),
    { label: localizer.text('approve'), part: 'approve', approved: true },
  ];
}
