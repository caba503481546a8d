import { CIRCLE } from './icons.js';

// These icons are apart from the others so that they load with the lazy templates that use them.

export const BAN = `${CIRCLE}M5.7 5.7l12.6 12.6`;
export const BRACES = 'M9 4c-4 0-1 8-5 8c4 0 1 8 5 8M15 4c4 0 1 8 5 8c-4 0-1 8-5 8';
export const BULB = 'M9.5 21h5M9 17.5c0-3-3.5-3.5-3.5-8a6.5 6.5 0 0 1 13 0c0 4.5-3.5 5-3.5 8z';
export const CALENDAR =
  'M7 5h10a3 3 0 0 1 3 3v9a3 3 0 0 1-3 3H7a3 3 0 0 1-3-3V8a3 3 0 0 1 3-3zM4 10h16M8.5 3v4M15.5 3v4';
export const CLOCK = `${CIRCLE}M12 7.5V12l3 2`;
export const DASH = `${CIRCLE}M8.5 12h7`;
export const DONE = `${CIRCLE}M8.3 12.3l2.6 2.6 4.8-5.4`;
export const FILE = 'M14 3H8a3 3 0 0 0-3 3v12a3 3 0 0 0 3 3h8a3 3 0 0 0 3-3V8zM14 3v5h5';
export const GLOBE = `${CIRCLE}M3 12h18M12 3c-5 5-5 13 0 18c5-5 5-13 0-18`;
export const SHIELD = 'M12 3l7.5 3v5.5c0 4.5-3 8-7.5 9.5-4.5-1.5-7.5-5-7.5-9.5V6zM12 8v4.5M12 15.7v.1';
export const SPINNER = 'M21 12a9 9 0 1 1-9-9';
export const TOOLS = 'M12 3l9 5-9 5-9-5zM3 12.5l9 5 9-5M3 16.5l9 5 9-5';
export const QUESTION = `${CIRCLE}M9.4 9.6a2.6 2.6 0 1 1 3.9 2.3c-.8.5-1.3.9-1.3 1.7M12 16.6v.1`;
