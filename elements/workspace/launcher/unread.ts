import type { ChatMessage } from '../../../runtime/model/message.js';

const isUsers = (message: ChatMessage) => message?.actor === 'user';

/** The last message that is complete. A reply that is under way has not been read, even by someone who watches it. */
export function lastFinishedId(messages: readonly ChatMessage[], isReplying: boolean): string | undefined {
  return messages.findLast((message) => !isReplying || isUsers(message) || message?.external)?.id;
}

/**
 * Where to start counting in a thread that was never seen. Its history is not news, except for what the page has appended:
 * since it loaded, or to a visitor who has written nothing yet.
 */
export function lastKnownId(messages: readonly ChatMessage[], isReplying: boolean): string | undefined {
  const hasWritten = messages.some(isUsers);
  const isNews = ({ external, createdAt = '' }: ChatMessage) =>
    external ? !hasWritten || new Date(createdAt).getTime() >= performance.timeOrigin : isReplying;
  return messages.findLast((message) => message && (isUsers(message) || !isNews(message)))?.id;
}

/** The finished replies after `seenId`, and after the visitor's own last message. The messages of one run are one reply. */
export function countUnread(messages: readonly ChatMessage[], seenId: string | undefined, isReplying: boolean): number {
  const start = messages.findLastIndex((message) => message?.id === seenId || isUsers(message)) + 1;
  const replies = messages.slice(start).filter((message) => message?.actor === 'assistant');
  const appended = replies.filter(({ external }) => external).length;
  return appended + Number(!isReplying && replies.length > appended);
}
