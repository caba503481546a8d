// CrewAI's integration. A flow pauses for feedback on a step's output, which is only in the interrupt's metadata.

import type { Interrupt } from '@ag-ui/client';
import { recordAt } from '../../shared/ag-ui-wire/content.js';
import { readingOf } from '../../shared/ag-ui-wire/interrupts.js';
import type { Emitter } from './emitter.js';

const FEEDBACK = 'crewai:human_feedback';

export const crewAi: Emitter = {
  read(interrupt) {
    if (interrupt.reason !== FEEDBACK) return undefined;
    const output = recordAt(interrupt.metadata, 'crewai').output ?? '';
    const shown = typeof output === 'string' ? output : JSON.stringify(output, null, 2);
    return readingOf({ ...interrupt, message: [interrupt.message, shown].filter(Boolean).join('\n\n') || undefined });
  },
  /** The event's value is the interrupt itself, and it is answered in `resume` like any other. */
  announced(value) {
    const { id, reason } = recordAt(value);
    return reason === FEEDBACK && typeof id === 'string' ? (value as Interrupt) : undefined;
  },
};
