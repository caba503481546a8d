import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { draftParts, pureProjection } from '../shared/projection.js';
import { isPrivate } from './parts.js';

export const definition: ProjectorDefinition<ChatMessage> = {
  draft: (message) => ({ ...message, parts: draftParts(message.parts, (part) => (isPrivate(part) ? [] : [part])) }),
  approvalsExpire: true,
};

export const projectLocal = /* @__PURE__ */ pureProjection(definition);
