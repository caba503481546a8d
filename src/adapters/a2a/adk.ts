// Google's Agent Development Kit marks in `metadata` what the protocol has no word for: thoughts, calls, tokens and sources.

import type { Artifact, Message, Part } from '@a2a-js/sdk';
import type { PartDraft } from '../../../runtime/adapter/draft.js';
import { usageOf } from '../../../runtime/adapter/usage.js';
import { isRecord } from '../../../runtime/equal.js';
import type { TokenUsage } from '../../../runtime/model/message.js';
import type { SourcePart } from '../../../runtime/model/parts.js';

type Metadata = Message['metadata'];

export const isThought = (part: Part) => part?.metadata?.adk_thought === true;

/** A call or its result, which ADK sends as a data part. */
export function toolDraftOf({ content, metadata }: Part, id: string): PartDraft | undefined {
  const data: unknown = content?.$case === 'data' && content.value;
  if (!isRecord(data) || typeof data.name !== 'string') return undefined;
  const toolCallId = typeof data.id === 'string' ? data.id : data.name;
  if (metadata?.adk_type === 'function_call')
    return { type: 'tool', id, toolCallId, toolName: data.name, input: data.args, state: 'input' };
  if (metadata?.adk_type !== 'function_response') return undefined;
  const error = isRecord(data.response) && data.response.error;
  return typeof error === 'string' && error
    ? { type: 'tool-result', toolCallId, state: 'error', error }
    : { type: 'tool-result', toolCallId, state: 'output', output: data.response };
}

/** ADK's default executor reports a message's tokens and sources on the update that carries it. */
export function withReportOf(update: Metadata, message: Message): Message {
  if (!update?.adk_usage_metadata && !update?.adk_grounding_metadata) return message;
  return { ...message, metadata: { ...update, ...message.metadata } };
}

export function usageIn({ metadata }: Message | Artifact): TokenUsage | undefined {
  return usageOf(metadata?.adk_usage_metadata);
}

export function sourcesIn({ metadata }: Message | Artifact): SourcePart[] {
  const grounding: unknown = metadata?.adk_grounding_metadata;
  const chunks: unknown[] =
    isRecord(grounding) && Array.isArray(grounding.groundingChunks) ? grounding.groundingChunks : [];
  return chunks.flatMap((chunk) => {
    const found = isRecord(chunk) && (chunk.web ?? chunk.retrievedContext ?? chunk.maps);
    if (!isRecord(found) || typeof found.uri !== 'string') return [];
    return {
      type: 'source',
      id: found.uri,
      url: found.uri,
      title: typeof found.title === 'string' ? found.title : undefined,
    };
  });
}
