import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ChatRuntimeSnapshot } from '../../../../runtime/model/snapshot.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import type { Form } from '../../../shared/stored/form-values.js';
import type { MessageState } from '../state.js';
import { readableText } from '../text.js';

interface Drawn {
  readonly message?: ChatMessage;
  readonly state: ViewState<MessageState>;
  readonly snapshot?: ChatRuntimeSnapshot;
}

/** An open editor, as a form to store. It comes back only on a message that still has the same text. */
export function editorForm({ message, state, snapshot }: Drawn): Form<MessageState> | undefined {
  if (!message) return undefined;
  return {
    state,
    threadId: snapshot?.identity.threadId,
    request: readableText(message),
    isOpen: true,
    pick: ({ edit }) => edit && { edit },
    restore: (restored, picked) => restored.set({ edit: picked?.edit, confirming: undefined }),
  };
}
