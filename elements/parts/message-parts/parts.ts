import { markdownParts } from '../../markdown/parts.js';

/** The CSS parts that each kind of part has, for `exportparts`. */
export const viewParts =
  'terminal,terminal-command,terminal-status,terminal-lines,diff,diff-name,diff-lines,diff-line,diff-added,diff-removed,diff-context,copy-button';
export const toolParts = `summary,details,value,approval,description,arguments,approve,deny,choice,approve-all,deny-all,unconfirmed,notice,${viewParts}`;
export const citationParts = 'citation,popover,source';
export const fileParts = 'file,file-image,file-player,picture-view';
export const inputRequestParts = 'input-request,field,submit,receipt,unconfirmed,notice';
export const reasoningParts = `summary,details,${markdownParts}`;

export const messagePartsParts = `bubble,mention,run,artifact,${toolParts},${citationParts},${fileParts},${inputRequestParts},${markdownParts}`;
