import { isWellFormed } from '../../runtime/adapter/tools.js';
import { isRecord } from '../../runtime/equal.js';
import { isRevision } from '../../runtime/guards/requests.js';
import type { ActivityState, ChatPart } from '../../runtime/model/parts.js';
import type { Localizer } from '../shared/i18n/localizer.js';
import { notice } from '../shared/templates/notice.js';

const ACTIVITY_STATES: readonly ActivityState[] = ['pending', 'running', 'complete', 'error', 'cancelled'];

const isText = (value: unknown) => typeof value === 'string';
const isOptionalText = (value: unknown) => (value ?? undefined) === undefined || isText(value);
const isOptionalList = (value: unknown, field: string) =>
  (value ?? undefined) === undefined ||
  (Array.isArray(value) && value.every((item) => isRecord(item) && isText(item[field])));
const isOptionalNames = (value: unknown) =>
  (value ?? undefined) === undefined || (Array.isArray(value) && value.every(isText));

const CHECKS: { [Part in ChatPart as Part['type']]: (part: Part) => boolean } = {
  text: (part) => isText(part.text),
  reasoning: (part) => isText(part.text),
  // A host may say that a call awaits approval before it has the request. That is drawn without buttons.
  tool: (part) =>
    isWellFormed(part.state === 'approval' && !part.approval ? { ...part, state: 'input' } : part) &&
    isOptionalList(part.approval?.choices, 'label') &&
    (part.approval?.choices ?? []).every(({ covers }) => isOptionalNames(covers)) &&
    Array.isArray(part.messages ?? []) &&
    [part.agent, part.approval?.description, part.approval?.patch].every(isOptionalText) &&
    isOptionalNames(part.approval?.editable),
  file: (part) => [part.url, part.name, part.mediaType].every(isOptionalText),
  source: (part) => isText(part.id) && [part.url, part.title, part.snippet].every(isOptionalText),
  citation: (part) => isText(part.sourceId),
  activity: (part) => isText(part.label) && ACTIVITY_STATES.includes(part.state) && isOptionalList(part.steps, 'label'),
  'input-request': (part) =>
    isText(part.requestId) && isRevision(part.revision) && isText(part.prompt) && isOptionalList(part.fields, 'name'),
  data: (part) => isText(part.name),
  error: (part) => isText(part.message),
  unknown: () => true,
};

/** What is wrong with a part, worded for the programmer who published it, or `undefined` if it can be drawn. */
export function faultOf(part: ChatPart): string | undefined {
  if (!isRecord(part)) return 'A part is not an object.';
  if (!isText(part.type) || !Object.hasOwn(CHECKS, part.type))
    return `A part has the unknown type ${isText(part.type) ? `"${part.type}"` : typeof part.type}.`;
  return (CHECKS[part.type] as (part: ChatPart) => boolean)(part)
    ? undefined
    : `A ${part.type} part has a missing or invalid field.`;
}

/** The notice to draw in place of a part that an element was given directly, or `undefined` if the part can be drawn. */
export function faultNotice(type: ChatPart['type'], part: object, localizer: Localizer) {
  const cause = faultOf((isRecord(part) ? { ...part, type } : part) as ChatPart);
  return cause ? notice({ text: localizer.text('unreadable', { cause }) }) : undefined;
}
