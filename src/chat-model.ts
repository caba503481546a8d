export { bindApproval, type ApprovalBinding } from '../runtime/bind-approval.js';
export { bindClarification, type ClarificationBinding } from '../runtime/bind-clarification.js';
export { awaitsReader, findParts, textOf, type FoundPart, type PartPlace } from '../runtime/transcript.js';
export type * from '../runtime/model/capabilities.js';
export type * from '../runtime/model/commands.js';
export type * from '../runtime/model/mentions.js';
export type * from '../runtime/model/message.js';
export type * from '../runtime/model/parts.js';
