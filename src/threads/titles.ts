import type { ChatMessage } from '../../runtime/model/message.js';
import { entryOfLive, type LiveThread } from './live-threads.js';
import { defaultTitleOf } from './session/row.js';

/** Gives a thread its title, once its first reply has ended. With no title, or after a failure, the first message's stays. */
export type TitleSource = (messages: readonly ChatMessage[]) => string | undefined | Promise<string | undefined>;

/** Call this after each run. It asks the host once, after the first reply. */
export async function askForTitle(
  live: LiveThread,
  titleFor: TitleSource | undefined,
  rename: (id: string, title: string, replaces: string) => Promise<void>,
): Promise<void> {
  const { messages, controller } = live.session.runtime.getSnapshot();
  const isFirstReply = messages.filter(({ actor }) => actor === 'user').length === 1 && controller.status === 'ready';
  const replaces = defaultTitleOf(messages);
  if (!isFirstReply || live.hasAskedForTitle || entryOfLive(live)?.title !== replaces) return;
  live.hasAskedForTitle = true;
  const title = await titleFor?.(messages);
  // The reader's own title wins.
  if (title && (entryOfLive(live)?.title ?? replaces) === replaces)
    await rename(live.session.ref().id, title, replaces);
}
