import { isToolUIPart, type UIMessage } from 'ai';

/**
 * The approvals that have been decided. A page cannot know what another tab, or a request whose response was lost, has done,
 * so the server must refuse a second decision. A real one would keep these IDs in its database, under a unique index.
 */
export function createDecisions() {
  const decided = new Set<string>();
  return {
    /** Records the decisions that a request brings. Returns `false`, and records none, if one of them is a repeat. */
    claim(messages: UIMessage[]): boolean {
      const ids = (messages.at(-1)?.parts ?? []).flatMap((part) =>
        isToolUIPart(part) && part.state === 'approval-responded' ? part.approval.id : [],
      );
      if (ids.some((id) => decided.has(id))) return false;
      for (const id of ids) decided.add(id);
      return true;
    },
  };
}
