import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { pureProjection } from '../shared/projection.js';

export const definition: ProjectorDefinition<ChatMessage> = {
  draft: (message) => ({ ...message }),
  approvalsExpire: true,
};

export const projectLocal = /* @__PURE__ */ pureProjection(definition);
