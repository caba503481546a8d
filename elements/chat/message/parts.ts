import { messagePartsParts } from '../../parts/message-parts/parts.js';

/** The CSS parts of `<ghost-message>`, for `exportparts`. */
export const messageParts =
  'message,user-message,assistant-message,system-message,author,actions,action,notes,versions,previous,position,next,confirm,editor,input,up,down,' +
  messagePartsParts;
