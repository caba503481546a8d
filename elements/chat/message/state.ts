import type { CommandState } from '../../shared/controllers/commands.js';

export interface MessageState extends CommandState {
  /** The text in the editor, while that is open. */
  editText: string;
}
