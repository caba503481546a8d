// OpenCode keeps a second set of permissions and questions, with events named `*.v2.*` and routes under `/api`.

import type { Event, OpencodeClient, PermissionV2Request } from '@opencode-ai/sdk/v2/client';
import type { AskedRequest } from './records.js';

function permissionOf({ id, sessionID, action, resources, save, metadata, source }: PermissionV2Request): AskedRequest {
  const tool = source && { messageID: source.messageID, callID: source.callID };
  const asked = { permission: action, patterns: resources, always: save ?? [], metadata: metadata ?? {} };
  return { id, sessionID, tool, ...asked, isV2: true };
}

/** The request that this event makes, from either set. */
export function requestIn({ type, properties }: Event): AskedRequest | undefined {
  if (type === 'permission.asked' || type === 'question.asked') return properties;
  if (type === 'permission.v2.asked') return permissionOf(properties);
  return type === 'question.v2.asked' ? { ...properties, isV2: true } : undefined;
}

/** The session's open requests of the second set. An older server has no such routes, and a proxy need not allow them. */
export async function listV2Requests(
  { v2 }: OpencodeClient,
  sessionID: string,
  signal: AbortSignal,
): Promise<AskedRequest[]> {
  const [permissions, questions] = await Promise.all([
    v2.session.permission.list({ sessionID }, { signal }).catch(() => undefined),
    v2.session.question.list({ sessionID }, { signal }).catch(() => undefined),
  ]);
  return [
    ...(permissions?.data?.data ?? []).map(permissionOf),
    ...(questions?.data?.data ?? []).map((question) => ({ ...question, isV2: true })),
  ];
}
