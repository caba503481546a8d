import type { ReactiveController, ReactiveElement } from 'lit';
import type { ChatAttachment, ComposerSubmission } from '../../../runtime/model/commands.js';
import { database, startingWith, type Place } from '../../shared/stored/database.js';
import { onNews, tellAllTabs, type News } from '../../shared/stored/news.js';
import type { StoredValues } from '../../shared/stored/stored-values.js';
import type { QueueData, QueuedMessage } from './message.js';

/** A record under this name says that some tab has sent or removed the queued message with its ID. */
const TAKEN = 'queue-taken';

/** Only one tab can add a message's record. Where nothing can be stored, no other tab has the message either. */
async function take(place: Place, id: string): Promise<boolean> {
  try {
    await (await database()).add('records', { ...place, id, tabId: '', savedAt: Date.now(), json: '', fileIds: [] });
    tellAllTabs({ type: 'change', ...place, replaces: [id] });
    return true;
  } catch (error) {
    return (error as Error).name !== 'ConstraintError';
  }
}

async function takenIds({ key, threadId, name }: Place): Promise<string[]> {
  const keys = await (await database()).getAllKeys('records', startingWith(key, threadId, name));
  return keys.map((parts) => parts.at(-1)!);
}

/** A file whose bytes could not be stored has failed, unless an upload gave it an address. */
function restoredFile({ file, ...attachment }: ChatAttachment): ChatAttachment {
  return file ? { ...attachment, file } : { ...attachment, status: attachment.url ? 'ready' : 'failed' };
}

function restoredMessage({ id, submission, edit }: QueuedMessage): QueuedMessage {
  const restored = (stored: ComposerSubmission) => ({ ...stored, attachments: stored.attachments.map(restoredFile) });
  return { id, submission: restored(submission), edit: edit && restored(edit) };
}

/** Keeps each thread's queue under the `persist` key. What comes back is paused, since another tab may be sending it. */
export class StoredQueues implements ReactiveController {
  private readonly queues = new Set<QueueData>();
  private unsubscribe?: () => void;

  constructor(
    private readonly host: ReactiveElement,
    private readonly values: StoredValues,
    private readonly key: () => string | undefined,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    this.unsubscribe = onNews(this.handleNews);
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
  }

  keep(data: QueueData, threadId: string): void {
    const key = this.key();
    const place = key ? { key, threadId, name: TAKEN } : undefined;
    const show = (stored: readonly QueuedMessage[], entered: readonly QueuedMessage[]) => {
      data.queued = [...stored.map(restoredMessage), ...entered];
      data.queuePause = stored.length ? 'restored' : undefined;
      this.host.requestUpdate();
      // A failure leaves a message on screen that `take` then refuses.
      if (stored.length)
        takenIds(place!).then(
          (ids) => this.drop(data, ids),
          () => {},
        );
    };
    this.queues.add(data);
    data.takeQueued = place && ((id) => take(place, id));
    this.values.keep({
      threadId,
      name: 'queue',
      read: () => (data.queued.length ? data.queued : undefined),
      restore: (stored) => show((stored ?? []) as QueuedMessage[], []),
      merge: (stored) => show(stored as QueuedMessage[], data.queued),
      // Messages leave other tabs one by one, as they are taken.
      wasSent: () => false,
    });
  }

  /** The other tab's message may have started a run that this tab does not see, so the rest waits. */
  private drop(data: QueueData, ids: readonly string[]): void {
    const kept = data.queued.filter(({ id }) => !ids.includes(id));
    if (kept.length === data.queued.length) return;
    data.queued = kept;
    data.queuePause = 'restored';
    this.host.requestUpdate();
  }

  private readonly handleNews = (news: News): void => {
    if (news.type !== 'change' || news.name !== TAKEN) return;
    for (const data of this.queues) this.drop(data, news.replaces);
  };
}
