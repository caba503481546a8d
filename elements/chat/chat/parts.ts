import { composerParts } from '../composer/parts.js';
import { threadParts } from '../thread/parts.js';

/** The CSS parts of `<ghost-chat>`, for `exportparts`. */
export const chatParts = `greeting,welcome,suggestion,${composerParts},${threadParts}`;
