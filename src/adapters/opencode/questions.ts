import type { QuestionInfo } from '@opencode-ai/sdk/v2/client';
import type { InputField, InputRequestPart, InputValues } from '../../../runtime/model/parts.js';
import type { AskedQuestion } from './records.js';

const fieldName = (index: number) => (index ? `answer${index + 1}` : 'answer');

function fieldOf({ question, header, options, multiple, custom }: QuestionInfo, index: number, all: unknown[]) {
  const field: InputField = {
    name: fieldName(index),
    type: 'text',
    label: all.length > 1 ? question : header,
    required: true,
  };
  if (!options.length) return field;
  return {
    ...field,
    type: multiple ? 'choices' : 'choice',
    options: options.map(({ label, description }) => ({ value: label, description })),
    allowOther: custom !== false,
  } satisfies InputField;
}

export function questionPart({ id, questions, outcome }: AskedQuestion, obsolete: boolean): InputRequestPart {
  const fields = questions.map(fieldOf);
  const request = {
    type: 'input-request',
    requestId: id,
    revision: 0,
    prompt: questions.map(({ question, header }) => (questions.length > 1 ? header : question)).join(', '),
    fields,
  } as const;
  if (!outcome || outcome === 'reject') return { ...request, state: outcome || obsolete ? 'cancelled' : 'pending' };
  const values = fields.map(({ name, type }, index) => {
    const answers = outcome[index] ?? [];
    return [name, type === 'choices' ? answers : answers.join(', ')] as const;
  });
  return { ...request, state: 'answered', values: Object.fromEntries(values) };
}

/** One list of labels for each question, as `question.reply` takes them. */
export function answersOf({ questions }: AskedQuestion, values: InputValues): string[][] {
  return questions.map((_, index) => [values[fieldName(index)] ?? []].flat().map(String));
}
