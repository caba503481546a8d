// OpenCode takes only the user's messages. An appended one is stored as a prompt that asks for no reply.

import type { Part, TextPartInput } from '@opencode-ai/sdk/v2/client';
import type { OutsideMessage } from '../../../runtime/conversation/outside.js';
import { isRecord } from '../../../runtime/equal.js';
import { textOf } from '../../../runtime/transcript.js';

/** The model reads the text, and Ghost reads the metadata. `synthetic` tells OpenCode that the user did not write it. */
export function outsidePartOf(message: OutsideMessage): TextPartInput {
  const author = message.author?.name ?? 'the application';
  const text = `The user was shown this message from ${author}:\n\n${textOf(message)}`;
  return { type: 'text', text, synthetic: true, metadata: { ghostMessage: message } };
}

export function outsideMessageIn(parts: readonly Part[]): OutsideMessage | undefined {
  const [part] = Array.isArray(parts) ? (parts as readonly Part[]) : [];
  const message = part?.type === 'text' && part.synthetic && part.metadata?.ghostMessage;
  if (!isRecord(message) || typeof message.id !== 'string') return undefined;
  return { ...message, actor: message.actor === 'system' ? 'system' : 'assistant', external: true } as OutsideMessage;
}
