import { isRecord } from '../../../../runtime/equal.js';
import { namesSecret } from '../../../shared/stored/secrets.js';
import type { EditorState } from './editor.js';

type Typed = Partial<Pick<EditorState, 'edits' | 'drafts'> & { reason: string }>;

/** The name of a member in a text of JSON, which need not be complete. */
const MEMBER_NAME = /"([\w .-]{1,80})"\s*:/g;

/** An argument is secret by its own name, or by that of any member inside it. */
function isStorable([name, value]: [string, unknown]): boolean {
  const text = isRecord(value) || Array.isArray(value) ? JSON.stringify(value) : String(value);
  return !namesSecret(name, Array.from(text.matchAll(MEMBER_NAME), ([, member]) => member).join('\n'));
}

/** What may be stored of a card: the reason for denying, and the arguments that were edited and are not secret. */
export function storableTyping({ reason, edits, drafts }: Typed): Typed | undefined {
  const saved = Object.entries(edits ?? {}).filter(isStorable);
  if (!reason && !saved.length && !drafts) return undefined;
  return {
    reason,
    edits: saved.length ? Object.fromEntries(saved) : undefined,
    drafts: drafts && new Map([...drafts].filter(isStorable)),
  };
}
