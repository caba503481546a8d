// A Strands agent lists its interrupts in a data part of its question, and takes an answer only as data that names one.

import { Part, type Message } from '@a2a-js/sdk';
import { isRecord } from '../../../runtime/equal.js';
import type { InputField, InputValues } from '../../../runtime/model/parts.js';

interface Interrupt {
  readonly interruptId: string;
  readonly name: string;
}

function fieldOfData(part: Part, name: string): unknown {
  const data: unknown = part?.content?.$case === 'data' && part.content.value;
  return isRecord(data) ? data[name] : undefined;
}

export function interruptsIn(part: Part): Interrupt[] {
  const listed = fieldOfData(part, 'interrupts');
  const isInterrupt = (item: unknown): item is Interrupt =>
    isRecord(item) && typeof item.interruptId === 'string' && typeof item.name === 'string';
  return Array.isArray(listed) ? listed.filter(isInterrupt) : [];
}

const askedIn = (question: Message | undefined) => question?.parts.flatMap(interruptsIn) ?? [];
const fieldName = (index: number) => (index ? `answer${index + 1}` : 'answer');

/** A field for each interrupt, if there are several. */
export function interruptFields(question: Message | undefined): InputField[] | undefined {
  const asked = askedIn(question);
  if (asked.length < 2) return undefined;
  return asked.map(({ name }, index) => ({ name: fieldName(index), type: 'text', label: name, required: true }));
}

/** The parts that answer the question's interrupts. The agent asks again for any that these values leave out. */
export function interruptResponses(question: Message | undefined, values: InputValues): Part[] {
  return askedIn(question).flatMap(({ interruptId }, index) => {
    const response = values[fieldName(index)];
    return response ? Part.fromJSON({ data: { interruptResponse: { interruptId, response } } }) : [];
  });
}

/** What the user wrote, if this part is such an answer. */
export function responseTextIn(part: Part): string | undefined {
  const answer = fieldOfData(part, 'interruptResponse');
  return isRecord(answer) && typeof answer.response === 'string' ? answer.response : undefined;
}
