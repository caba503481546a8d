// The two ways to answer a paused run: through the interrupts that the client offers, or after it has forgotten them.

import { isRecord } from '../../../runtime/equal.js';
import type { Answer } from '../shared/ag-ui-wire/pause.js';
import type { ResumeSnapshot, TanStackInterrupt } from './types.js';

export type Descriptor = NonNullable<ResumeSnapshot['pendingInterrupts']>[number];

interface Resolvable extends TanStackInterrupt {
  readonly resolveInterrupt: (payload: unknown) => void;
  readonly cancel: () => void;
}

/** An interrupt as the server sent it. The client leaves the call out of one that it offers as generic. */
export function descriptorOf(interrupt: TanStackInterrupt): Descriptor {
  const { id, reason, message, toolCallId, responseSchema, expiresAt, metadata } = interrupt;
  return { id, reason, message, toolCallId, responseSchema, expiresAt, metadata };
}

/** The client checks each answer against the application's own schemas. */
export function resolverFor(answers: readonly Answer<Descriptor>[]) {
  return (item: Resolvable): undefined => {
    const { decision, payload } = answers.find(({ interrupt }) => interrupt.id === item.id) ?? {};
    if (decision) item.resolveInterrupt(item.kind === 'generic' ? { approved: decision.approved } : decision.approved);
    else if (payload === undefined) item.cancel();
    else item.resolveInterrupt(payload);
  };
}

/** What the server says about an interrupt, for its answer to be matched with it. */
export function bindingIn({ metadata }: Pick<TanStackInterrupt, 'metadata'>): Readonly<Record<string, unknown>> {
  const binding = metadata?.['tanstack:interruptBinding'];
  return isRecord(binding) ? binding : {};
}

/** A server that stores nothing knows its own question again by what the answer says about it. */
function continuationOf({ reason, message = '', expiresAt, metadata = {} }: Descriptor): object | undefined {
  const binding = bindingIn({ metadata });
  if (binding.kind !== 'generic' || binding.definitionId === undefined) return undefined;
  const { definitionId, key, batchIndex, responseSchemaHash, payloadSchemaHash } = binding;
  const question = { definitionId, key, batchIndex, responseSchemaHash, payloadSchemaHash, reason, message, expiresAt };
  const payload: unknown = metadata['tanstack:interruptPayload'];
  return { 'tanstack:interruptContinuation': { v: 1, ...question, payload } };
}

export function resumeItemOf({ interrupt, decision, payload }: Answer<Descriptor>): object {
  const answer = decision ? { approved: decision.approved } : payload;
  const metadata = continuationOf(interrupt);
  return {
    interruptId: interrupt.id,
    ...(answer === undefined ? { status: 'cancelled' } : { status: 'resolved', payload: answer }),
    ...(metadata && { metadata }),
  };
}
