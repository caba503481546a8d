import type { OpencodeClient } from '@opencode-ai/sdk/v2/client';

/** Makes the function that tells which of this session's own subagents another session works for, at any depth. */
export function createSubagentFinder(client: OpencodeClient, ownId: string, signal: AbortSignal) {
  const parents = new Map<string, string | undefined>();

  async function parentOf(sessionID: string): Promise<string | undefined> {
    if (!parents.has(sessionID)) {
      // A proxy refuses this request for another user's session.
      const { data } = await client.session.get({ sessionID }, { signal }).catch(() => ({ data: undefined }));
      if (data) parents.set(sessionID, data.parentID);
    }
    return parents.get(sessionID);
  }

  return async (sessionID: string): Promise<string | undefined> => {
    const visited = new Set([ownId]);
    for (let id: string | undefined = sessionID; id && !visited.has(id);) {
      visited.add(id);
      const parent = await parentOf(id);
      if (parent === ownId) return id;
      id = parent;
    }
    return undefined;
  };
}
