// What the list says of a thread that has a runtime: its title, its time and what it is doing.

import { waitingRequestsIn } from '../../../runtime/last-turn.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { StoredThread, ThreadEntry } from '../../../runtime/threads/storage.js';
import { partsOf, textOf } from '../../../runtime/transcript.js';

const TITLE_LENGTH = 80;

/** The start of the reader's first message, or the name of its first file. */
export function titleFrom(text: string): string {
  const characters = [
    ...text
      .trimStart()
      .slice(0, TITLE_LENGTH * 4)
      .replace(/\s+/g, ' ')
      .trim(),
  ];
  if (characters.length <= TITLE_LENGTH) return characters.join('');
  return `${characters
    .slice(0, TITLE_LENGTH)
    .join('')
    .replace(/ \S{0,20}$/, '')}…`;
}

export const firstPromptOf = (messages: readonly ChatMessage[]) => messages.find(({ actor }) => actor === 'user');

export function defaultTitleOf(messages: readonly ChatMessage[]): string {
  const prompt = firstPromptOf(messages);
  return titleFrom(textOf(prompt) || (partsOf(prompt).find((part) => part.type === 'file')?.name ?? ''));
}

export const isWaiting = (messages: readonly ChatMessage[]) => waitingRequestsIn(messages).length > 0;

type RowFields = Pick<ThreadEntry, 'title' | 'updatedAt' | 'activity'>;

/**
 * Two tabs may see a server's thread in different states. So a tab stores an activity only when it has seen it change,
 * or each would go on correcting the other.
 */
export function createRow(messages: () => readonly ChatMessage[], isOpen: () => boolean) {
  let touchedAt = 0;
  let hasUnstoredReply = false;
  let storedWaiting: boolean | undefined;

  return {
    touchedAt: () => touchedAt,
    touch: () => void (touchedAt = Date.now()),
    replyEnded: () => void (hasUnstoredReply = !isOpen()),
    /** The fields as they should be stored over `record`, and the function to call once they are. */
    read(record: StoredThread | undefined): { fields: RowFields; onStored: () => void } {
      const waits = isWaiting(messages());
      const wasUnread = (hasUnstoredReply &&= !isOpen());
      const stored = record?.activity;
      const showsWaiting = waits === storedWaiting ? stored === 'waiting' : waits;
      const isUnread = !isOpen() && (wasUnread || stored === 'unread');
      const fields: RowFields = firstPromptOf(messages())
        ? {
            title: record?.title || defaultTitleOf(messages()),
            updatedAt: Math.max(record?.updatedAt ?? 0, touchedAt) || (touchedAt = Date.now()),
            activity: showsWaiting ? 'waiting' : isUnread ? 'unread' : undefined,
          }
        : { title: '', updatedAt: 0, activity: undefined };
      return {
        fields,
        onStored() {
          storedWaiting = waits;
          if (wasUnread) hasUnstoredReply = false;
        },
      };
    },
  };
}

export type Row = ReturnType<typeof createRow>;
