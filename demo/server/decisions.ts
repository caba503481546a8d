import { existsSync, writeFileSync } from 'node:fs';
import { isToolUIPart, type UIMessage } from 'ai';
import type { FileFor } from './data.ts';

/**
 * Records the decisions that a request brings. Returns `false`, and records none, if one of them is a repeat.
 *
 * A page cannot know what another device, or a request whose response was lost, has done. So the server must refuse a
 * second decision, also after a restart. A real one would keep these IDs in its database, under a unique index.
 */
export function claimDecisions(messages: UIMessage[], fileFor: FileFor): boolean {
  const files = (messages.at(-1)?.parts ?? []).flatMap((part) =>
    isToolUIPart(part) && part.state === 'approval-responded' ? fileFor(part.approval.id) : [],
  );
  if (files.some((file) => existsSync(file))) return false;
  for (const file of files) writeFileSync(file, '');
  return true;
}
