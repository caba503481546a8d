import { agent } from './agent.js';
import { composing } from './composing.js';
import { content } from './content.js';
import { controls } from './controls.js';
import { conversation } from './conversation.js';
import { plan } from './runs.js';
import { views } from './views.js';

export const groups = {
  Conversation: conversation,
  Content: content,
  Agent: [...agent, plan, ...views],
  Controls: [...controls, ...composing],
};
export const exhibits = Object.values(groups).flat();
