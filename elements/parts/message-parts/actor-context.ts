import { createContext } from '@lit/context';
import type { ChatActor } from '../../../runtime/model/message.js';

/** Who wrote the content that is slotted into a `<ghost-message>`. The message draws the bubble around it. */
export const slottedActorContext = createContext<ChatActor | undefined>(Symbol.for('ghost-ui.slotted-actor'));
