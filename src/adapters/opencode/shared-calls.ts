// If a model gives two calls of one step the same ID, OpenCode runs both and writes them into one part, in turns.
// That part's arguments then do not say what a permission is for. Only the request itself does.

import type { Part, ToolPart } from '@opencode-ai/sdk/v2/client';
import { deepEqual } from '../../../runtime/equal.js';
import { isAbout, isQuestion, type AskedRequest, type OpenCodeRecord } from './records.js';

/** For each argument that both the request and the part name, whether they agree on it. */
function agreements(request: AskedRequest, { state }: ToolPart): boolean[] {
  const named = Object.entries((!isQuestion(request) && request.metadata) || {});
  return named.flatMap(([name, value]) =>
    state.input?.[name] === undefined ? [] : deepEqual(state.input[name], value),
  );
}

/** Whether the part is known to hold, at present, the call that this request is for. */
export function holdsCallOf(part: ToolPart, request: AskedRequest): boolean {
  const agreed = agreements(request, part);
  return agreed.length > 0 && !agreed.includes(false);
}

function isShared(part: ToolPart, { requests = [] }: OpenCodeRecord, before: Part | undefined): boolean {
  const wasRunning = before?.type === 'tool' && before.state.status === 'running';
  if (wasRunning && part.state.status === 'running' && !deepEqual(before.state.input, part.state.input)) return true;
  const about = requests.filter((request) => isAbout(request, part));
  return (
    about.filter(({ outcome }) => !outcome).length > 1 ||
    about.some((request) => agreements(request, part).includes(false))
  );
}

/** Notes each call ID that this change of a record shows to be shared. */
export function withSharedCalls(record: OpenCodeRecord, before: OpenCodeRecord): OpenCodeRecord {
  const { sharedCalls = [] } = record;
  const found = record.parts.flatMap((part, index) => {
    if (part.type !== 'tool' || sharedCalls.includes(part.callID)) return [];
    if (part === before.parts[index] && record.requests === before.requests) return [];
    return isShared(
      part,
      record,
      before.parts.find(({ id }) => id === part.id),
    )
      ? part.callID
      : [];
  });
  return found.length ? { ...record, sharedCalls: [...sharedCalls, ...found] } : record;
}
