// What a composer loads once it has a `persist` key.
import type { ReactiveController } from 'lit';
import type { Mention } from '../../../runtime/model/mentions.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { storedStrings } from '../../shared/i18n/stored-strings.js';
import { DRAFT } from '../../shared/stored/records.js';
import { StoredValues } from '../../shared/stored/stored-values.js';
import type { AttachmentsController } from '../attachments/controller.js';
import type { Arrival } from '../attachments/draft-files.js';
import type { AttachmentSettings } from '../attachments/settings.js';
import { StoredQueues } from '../queue/stored.js';
import type { Draft, Drafts } from './drafts.js';

addEnglish(storedStrings);

interface StoredFile {
  /** `null` if the file could not be stored. */
  readonly file: File | null;
  /** The address that its upload gave. */
  readonly url?: string;
  readonly needsUrl: boolean;
}

interface StoredDraft {
  readonly text: string;
  readonly mentions: readonly Mention[];
  readonly files: readonly StoredFile[];
}

/** The stored form of each file that was brought back. It stands in until the file is an attachment again. */
const restoredFiles = new WeakMap<File, StoredFile>();

function read({ text, mentions, files: attached, arrivals }: Draft): StoredDraft | undefined {
  const files = [
    ...attached.map(({ attachment: { file, url }, needsUrl }) => ({
      file,
      url: url ?? restoredFiles.get(file)?.url,
      needsUrl,
    })),
    ...arrivals.flatMap((arrival) => arrival.files.flatMap((file) => restoredFiles.get(file) ?? [])),
  ];
  return text || files.length ? { text, mentions, files } : undefined;
}

function isReadable(stored: unknown): boolean {
  const { text, mentions = [], files } = stored as Partial<StoredDraft>;
  return typeof text === 'string' && Array.isArray(mentions) && Array.isArray(files);
}

/** Keeps each thread's draft, with its files. */
export class StoredDrafts implements ReactiveController {
  private readonly values: StoredValues;
  private readonly queues: StoredQueues;
  /** The queue on screen at the last update. */
  private drawnQueue?: Draft['queued'];
  /** The reader has sent a message since the last update. */
  private hasSent = false;

  constructor(
    private readonly host: GhostElement & AttachmentSettings,
    private readonly drafts: Drafts,
    private readonly files: AttachmentsController,
    key: () => string | undefined,
  ) {
    this.values = new StoredValues(host, key, () =>
      drafts.current.set({ failure: host.localizer.text('draftNotKept') }),
    );
    this.queues = new StoredQueues(host, this.values, key);
    host.addController(this);
    host.addEventListener('ghost-send', () => (this.hasSent = true));
  }

  hostUpdated(): void {
    const draft = this.drafts.current;
    this.hasSent = false;
    this.drawnQueue = draft.queued;
    if (!draft.threadId) return;
    this.queues.keep(draft, draft.threadId);
    this.values.keep({
      threadId: draft.threadId,
      name: DRAFT,
      read: () => read(draft),
      restore: (stored) => this.restore(draft, stored as StoredDraft | undefined),
      merge: (stored) => this.merge(draft, stored as StoredDraft),
      isReadable,
      onUnreadable: () => draft.set({ failure: this.host.localizer.text('draftNotRead') }),
      wasSent: () => this.hasSent || draft.queued !== this.drawnQueue,
    });
  }

  private restore(draft: Draft, stored: StoredDraft | undefined): void {
    this.files.tray?.remove(draft, draft.files);
    draft.text = stored?.text ?? '';
    draft.mentions = stored?.mentions ?? [];
    draft.arrivals = this.arrivalsOf(stored);
    draft.set({ failure: undefined });
  }

  /** The stored text goes ahead of newer typing. A page that fills the box in at each load does not fill it twice. */
  private merge(draft: Draft, stored: StoredDraft): void {
    const hasFocus = !!this.host.renderRoot.querySelector('.card textarea:focus');
    const isFilledIn = stored.text.startsWith(draft.text) && !hasFocus;
    if (isFilledIn || stored.text === draft.text) Object.assign(draft, { text: '', mentions: [] });
    draft.giveBack(stored.text, [], stored.mentions);
    draft.arrivals.unshift(...this.arrivalsOf(stored));
  }

  /** The files were checked when they were attached. One whose upload had ended is not uploaded again. */
  private arrivalsOf(draft: StoredDraft | undefined): Arrival[] {
    return (draft?.files ?? []).flatMap((stored) => {
      const { file, url, needsUrl } = stored;
      if (!file) return [];
      restoredFiles.set(file, stored);
      const upload = url ? () => Promise.resolve({ url }) : this.host.upload;
      const settings = { accept: '', maxFiles: Infinity, maxFileSize: Infinity, upload };
      return { files: [file], typedFiles: [file], settings, needsUrl };
    });
  }
}
