// The integration of AWS Strands. What an interrupt of the application's own asks is in `metadata.reason`.

import { recordAt } from '../../shared/ag-ui-wire/content.js';
import { plainQuestion } from '../../shared/langchain-interrupts.js';
import type { Emitter } from './emitter.js';

export const strands: Emitter = {
  read({ id, message, toolCallId, responseSchema, metadata }) {
    const { reason } = recordAt(metadata);
    if (!reason || message || toolCallId || responseSchema) return undefined;
    return { asks: [{ id, question: plainQuestion(reason), encode: ({ answer }) => answer }] };
  },
};
