import type { ReactiveController, ReactiveControllerHost } from 'lit';
import { ChatRuntimeError } from '../../../../runtime/error.js';
import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import type { Failure } from '../../../shared/failures/failure.js';
import type { MessageState } from '../state.js';
import { readableText } from '../text.js';

interface Edited {
  readonly message: ChatMessage;
  readonly state: ViewState<MessageState>;
}

const MESSAGE_GONE: Failure = {
  error: new ChatRuntimeError('stale', 'The message was removed, or given another ID, while it was being edited.'),
  command: 'ghost-edit',
};

/**
 * Keeps what was typed in an editor on screen when the owner takes its message away. A message that leaves the page in mid-edit
 * is marked with a failure, which the thread shows with the text only if the message has left the conversation too.
 */
export class EditKeeper implements ReactiveController {
  private lastDrawn?: Edited;

  constructor(
    host: ReactiveControllerHost,
    private readonly drawn: () => Edited,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    const { state } = this.lastDrawn ?? this.drawn();
    if (state.value.failure === MESSAGE_GONE) state.set({ failure: undefined });
  }

  hostUpdated(): void {
    this.lastDrawn = this.drawn();
  }

  hostDisconnected(): void {
    if (!this.lastDrawn) return;
    const { message, state } = this.lastDrawn;
    const { edit, failure } = state.value;
    if (edit && !failure && edit.text !== readableText(message)) state.set({ failure: MESSAGE_GONE });
  }
}
