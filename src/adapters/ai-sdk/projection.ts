import type { ProjectorDefinition } from '../../../runtime/adapter/projector.js';
import { pureProjection } from '../shared/projection.js';
import { draftMessage } from './draft.js';
import type { AiSdkMessage } from './types.js';

export const definition: ProjectorDefinition<AiSdkMessage> = { draft: draftMessage, approvalsExpire: true };

export const projectAiSdk = /* @__PURE__ */ pureProjection(definition);
