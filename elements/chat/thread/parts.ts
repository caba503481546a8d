import { messageParts } from '../message/parts.js';

/** The CSS parts of `<ghost-thread>`, for `exportparts`. */
export const threadParts = `viewport,transcript,working,status,jump,follow-ups,suggestion,plan,plan-item,${messageParts}`;
