import { agent } from './agent.js';
import { content } from './content.js';
import { controls } from './controls.js';
import { conversation } from './conversation.js';
import { plan } from './runs.js';

export const groups = { Conversation: conversation, Content: content, Agent: [...agent, plan], Controls: controls };
export const exhibits = Object.values(groups).flat();
