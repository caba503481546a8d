import type { Session } from '@opencode-ai/sdk/v2/client';
import type { OpenCodeRecord } from './records.js';

/** What an undo leaves of a session. The server lists the rest until the next prompt, so that it can be redone. */
export function beforeRevert(records: OpenCodeRecord[], revert: Session['revert']): OpenCodeRecord[] {
  const index = revert ? records.findIndex(({ info }) => info.id === revert.messageID) : -1;
  const record = records[index];
  if (!record) return records;
  if (!revert?.partID) return records.slice(0, index);
  const end = record.parts.findIndex(({ id }) => id === revert.partID);
  return [...records.slice(0, index), end < 0 ? record : { ...record, parts: record.parts.slice(0, end) }];
}
