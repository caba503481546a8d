// How a paused run is answered: through the interrupts that the client offers, or after it has forgotten them.

import { withEdits } from '../../../runtime/adapter/tools.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { recordAt } from '../shared/ag-ui-wire/content.js';
import { approvalOf, readingOf, readInterrupt } from '../shared/ag-ui-wire/interrupts.js';
import type { Decision, Interrupt, Reading } from '../shared/ag-ui-wire/interrupts.js';
import type { Answer } from '../shared/ag-ui-wire/pause.js';
import type { ResumeSnapshot, TanStackInterrupt } from './types.js';

export type Descriptor = NonNullable<ResumeSnapshot['pendingInterrupts']>[number];

interface Resolvable extends TanStackInterrupt {
  readonly resolveInterrupt: (payload: unknown, details?: unknown) => void;
  readonly cancel: () => void;
}

/** An approval's schema has one alternative for a yes and one for a no, and neither takes a field that it does not name. */
function fieldsFor(approved: boolean, { responseSchema }: Interrupt) {
  const alternatives = [responseSchema?.oneOf].flat().map((alternative) => recordAt(alternative, 'properties'));
  return alternatives.find((fields) => recordAt(fields.approved).const === approved);
}

/** A denial's payload, where the tool's `approvalSchema` makes it a text or an object with a `reason`. */
function denialPayloadOf(interrupt: Interrupt, reason = ''): unknown {
  const schema = recordAt(fieldsFor(false, interrupt), 'payload');
  if (schema.type === 'string') return reason;
  return 'reason' in recordAt(schema.properties) ? { reason } : undefined;
}

export function readTanStackInterrupt(interrupt: Interrupt): Reading {
  const approving = fieldsFor(true, interrupt);
  if (!approving || !interrupt.toolCallId) return readInterrupt(interrupt);

  function encode({ approved, reason, input: edits }: Decision, input: unknown): object {
    const payload = approved ? undefined : denialPayloadOf(interrupt, reason);
    return {
      approved,
      ...(edits && { editedArgs: withEdits(input, edits) }),
      ...(payload !== undefined && { payload }),
    };
  }
  const takesReason = denialPayloadOf(interrupt) !== undefined;
  return readingOf(
    interrupt,
    approvalOf(interrupt, { encode, takesReason, isEditable: () => 'editedArgs' in approving }),
  );
}

/** The name of the tool that the server leaves to the page with this interrupt. */
export function clientToolOf({ reason, metadata }: Interrupt): unknown {
  return reason === 'tanstack:client_tool_execution' ? recordAt(metadata).toolName : undefined;
}

/** Answers such an interrupt with its call's result. */
export function resultItemOf({ id: interruptId }: Interrupt, call: ToolPart | undefined): object {
  if (call?.state === 'output') return { interruptId, status: 'resolved', payload: call.output ?? null };
  if (call?.state !== 'error') return { interruptId, status: 'cancelled' };
  const metadata = { tanstack: { state: 'output-error' } };
  return { interruptId, status: 'resolved', payload: { error: call.error }, metadata };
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
    if (payload === undefined) item.cancel();
    else if (decision && item.kind !== 'generic') item.resolveInterrupt(decision.approved, payload);
    else item.resolveInterrupt(payload);
  };
}

/** What the server says about an interrupt, for its answer to be matched with it. */
export function bindingIn({ metadata }: Pick<TanStackInterrupt, 'metadata'>): Readonly<Record<string, unknown>> {
  return recordAt(metadata, 'tanstack:interruptBinding');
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

export function resumeItemOf({ interrupt, payload }: Answer<Descriptor>): object {
  const metadata = continuationOf(interrupt);
  return {
    interruptId: interrupt.id,
    ...(payload === undefined ? { status: 'cancelled' } : { status: 'resolved', payload }),
    ...(metadata && { metadata }),
  };
}
