// What the SDK's messages have no part for: the tokens of a reply, and a picture that a provider's own tool drew.

import { usageOf } from '../../../runtime/adapter/usage.js';
import { dataUrl } from '../../../runtime/conversation/files.js';
import { isRecord } from '../../../runtime/equal.js';
import type { TokenUsage } from '../../../runtime/model/message.js';
import type { FilePart } from '../../../runtime/model/parts.js';
import type { AiSdkMessage, AiSdkToolPart } from './types.js';

/** How each format begins, in base64. */
const SIGNATURES = { 'image/png': 'iVBORw0KGg', 'image/jpeg': '/9j/', 'image/webp': 'UklGR' };

export const countSteps = ({ parts }: AiSdkMessage) => parts.filter((part) => part?.type === 'step-start').length;

/** A route reports tokens in the message's metadata, if at all, and as the total of its steps. */
export function usageIn(message: AiSdkMessage): TokenUsage | undefined {
  const { metadata } = message;
  if (!isRecord(metadata)) return undefined;
  const counts = usageOf(metadata.totalUsage ?? metadata.usage);
  const { contextWindow } = metadata;
  const usage = counts && typeof contextWindow === 'number' ? { ...counts, contextWindow } : counts;
  if (!usage || countSteps(message) < 2) return usage;
  return { ...usage, contextTokens: undefined };
}

/** The tool `image_generation` of OpenAI and xAI gives its picture as `result`, in base64. */
export function generatedImageOf({ providerExecuted, output }: AiSdkToolPart): FilePart | undefined {
  const result = providerExecuted && isRecord(output) && output.result;
  if (typeof result !== 'string') return undefined;
  const [mediaType] = Object.entries(SIGNATURES).find(([, start]) => result.startsWith(start)) ?? [];
  return mediaType ? { type: 'file', mediaType, url: dataUrl(mediaType, result) } : undefined;
}
