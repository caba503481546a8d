import { errorStrings } from '../error-strings.js';
import { requestStrings } from '../request-strings.js';
import { english as firstLoadStrings, type GhostStrings } from '../strings.js';
import { turnStrings } from '../turn-strings.js';

/** Every string in English. */
export const english: GhostStrings = { ...firstLoadStrings, ...errorStrings, ...requestStrings, ...turnStrings };
