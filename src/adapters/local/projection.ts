import type { PartDraft } from '../../../runtime/adapter/draft.js';
import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { draftParts, pureProjection } from '../shared/projection.js';
import { isPrivate } from './parts.js';

function draftPart(part: ChatPart): PartDraft[] {
  if (isPrivate(part)) return [];
  return [
    part?.type === 'tool' && Array.isArray(part.messages) ? { ...part, subagent: { natives: part.messages } } : part,
  ];
}

export const definition: ProjectorDefinition<ChatMessage> = {
  draft: (message) => ({ ...message, parts: draftParts(message.parts, draftPart) }),
  approvalsExpire: true,
};

export const projectLocal = /* @__PURE__ */ pureProjection(definition);
