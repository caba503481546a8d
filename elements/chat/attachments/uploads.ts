import type { ReactiveController } from 'lit';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { reportFailure } from '../../shared/controllers/commands.js';
import { ContextValue } from '../../shared/controllers/context-value.js';
import { headersContext, type HeadersFor } from '../../shared/controllers/headers-context.js';
import type { DraftFile, DraftFiles } from './draft-files.js';
import { isPastedText, readPastedText } from './pasted-text.js';
import { postFile } from './post-file.js';
import type { Upload } from './settings.js';

function uploadOf({ upload, attachment: { mediaType } }: DraftFile, headersFor?: HeadersFor): Upload | undefined {
  if (typeof upload !== 'string') return upload;
  if (!upload) return undefined;
  // A file may have no type of its own, and the attachment has the one that its extension gives.
  return async (file, context) =>
    postFile(upload, new File([file], file.name, { type: mediaType }), context, await headersFor?.(upload));
}

/** Runs the uploads of every draft of one composer. Each writes only to its own file, whichever thread is on screen. */
export class Uploads implements ReactiveController {
  private readonly running = new Map<DraftFile, { draft: DraftFiles; abort: AbortController }>();
  private readonly headersFor: ContextValue<HeadersFor | undefined>;

  constructor(private readonly host: GhostElement) {
    this.headersFor = new ContextValue(host, headersContext);
    host.addController(this);
  }

  hostConnected(): void {
    for (const [entry, { draft, abort }] of this.running) if (abort.signal.aborted) void this.start(entry, draft);
  }

  /** A composer that is only being moved is back before the check. */
  hostDisconnected(): void {
    queueMicrotask(() => {
      if (!this.host.isConnected) for (const { abort } of this.running.values()) abort.abort();
    });
  }

  cancel(entry: DraftFile): void {
    this.running.get(entry)?.abort.abort();
    this.running.delete(entry);
  }

  async start(entry: DraftFile, draft: DraftFiles): Promise<void> {
    const { host } = this;
    const { attachment } = entry;
    const upload = uploadOf(entry, this.headersFor.value);
    const abort = new AbortController();
    const { signal } = abort;
    const report = (change: Partial<DraftFile>) => {
      if (!signal.aborted) Object.assign(entry, change);
      host.requestUpdate();
    };
    const onProgress = (fraction: number) =>
      report({ progress: Number.isFinite(fraction) ? Math.min(1, Math.max(0, fraction)) : undefined });

    this.running.set(entry, { draft, abort });
    report({ attachment: { ...attachment, status: 'pending' }, progress: undefined, failure: undefined });
    if (!host.isConnected) return abort.abort();
    try {
      const { file } = attachment;
      const isText = isPastedText(file, host.localizer);
      if (isText) entry.pastedText = await readPastedText(file);
      const result =
        upload && !isText ? await upload(file, { signal, onProgress, threadId: draft.threadId }) : undefined;
      if (signal.aborted) return;
      if (entry.needsUrl && !isText && !result?.url)
        throw new Error('This backend takes a file only by its address. Return { url } from upload.');
      draft.announcement = host.localizer.text('fileAttached', { name: attachment.name });
      report({ attachment: { ...attachment, status: 'ready', ...(result?.url && { url: result.url }) } });
    } catch (error) {
      if (signal.aborted) return;
      report({ attachment: { ...attachment, status: 'failed' }, failure: reportFailure(host, error) });
    }
    this.running.delete(entry);
  }
}
