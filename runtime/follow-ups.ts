import type { ChatPart, DataPart } from './model/parts.js';

/** The name of the data part in which a backend suggests what to ask next. Its data is a list of suggestions. */
export const FOLLOW_UPS = 'follow-ups';

export function isFollowUpsPart(part: ChatPart): part is DataPart {
  return part?.type === 'data' && part.name === FOLLOW_UPS;
}
