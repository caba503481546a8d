// Pydantic AI refuses a request that has any field which it does not know, and the SDK's client stores a few.
// Each change here leaves a part that the SDK's own server reads as it did before.

import { isRecord } from '../../../runtime/equal.js';
import { isToolPart } from './draft.js';
import type { AiSdkPart } from './types.js';

interface StoredPart extends AiSdkPart {
  readonly id?: string;
  readonly input?: unknown;
  readonly rawInput?: unknown;
  readonly callProviderMetadata?: unknown;
  readonly resultProviderMetadata?: unknown;
}

/** The part as a request carries it. JSON leaves out the fields that are undefined. */
export function withoutClientFields(part: StoredPart): StoredPart {
  if (part?.type === 'reasoning') return { ...part, id: undefined };
  if (!isToolPart(part)) return part;
  const { input, rawInput, callProviderMetadata, resultProviderMetadata: result } = part as StoredPart;
  const call = { ...part, input: input === undefined ? rawInput : input, rawInput: undefined };
  // The client files the metadata of a call with bad arguments under its result.
  if (!isRecord(result) || !('pydantic_ai' in result)) return call;
  return { ...call, callProviderMetadata: callProviderMetadata ?? result, resultProviderMetadata: undefined };
}
