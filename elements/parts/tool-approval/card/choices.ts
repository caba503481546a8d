import type { ToolApproval } from '../../../../runtime/model/parts.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';

/** One of the card's deciding buttons. */
export interface Choice {
  readonly label: string;
  readonly part: 'approve' | 'deny' | 'choice';
  readonly approved: boolean;
  readonly choiceId?: string;
  readonly covers?: readonly string[];
}

export function choicesOf({ choices }: ToolApproval, localizer: Localizer): Choice[] {
  const further = (choices ?? []).map(({ id, label, covers, approved = true }): Choice => {
    const words = label === 'Always allow' ? localizer.text('alwaysAllow') : label;
    return { label: words, part: 'choice', approved, choiceId: id, covers };
  });
  return [
    { label: localizer.text('deny'), part: 'deny', approved: false },
    ...further,
    { label: localizer.text('approve'), part: 'approve', approved: true },
  ];
}
