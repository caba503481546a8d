import { markdownParts } from '../../markdown/parts.js';

/** The CSS parts that each kind of part has, for `exportparts`. */
export const toolParts =
  'summary,details,value,approval,description,arguments,approve,deny,choice,approve-all,deny-all,unconfirmed,notice';
export const citationParts = 'citation,popover,source';
export const fileParts = 'file,file-image,file-player,picture-view';
export const inputRequestParts = 'input-request,field,submit,receipt,unconfirmed,notice';
export const reasoningParts = `summary,details,${markdownParts}`;

export const messagePartsParts = `bubble,mention,run,artifact,${toolParts},${citationParts},${fileParts},${inputRequestParts},${markdownParts}`;
