import type { EditRequest } from '../../../runtime/model/commands.js';
import type { RatingState } from '../../controls/feedback/rating.js';
import type { TurnCommand } from './controls/risks.js';

export type Edit = Omit<EditRequest, 'messageId'>;

export interface MessageState extends RatingState {
  /** What is in the editor, while that is open. */
  edit: Edit;
  /** The command that the reader is being asked to confirm. */
  confirming: TurnCommand;
}
