import { html, nothing } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { createId } from '../../../runtime/id.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { reportFailure } from '../../shared/controllers/commands.js';
import { button } from '../../shared/templates/button.js';
import { failureNotice } from '../../shared/templates/notice.js';
import { formatSize, joinDetails, kindOf } from '../../parts/file/describe.js';
import { attachmentStrings } from '../../shared/i18n/attachment-strings.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { ALERT, CLOSE, icon, RETRY } from '../../shared/theme/icons.js';
import { FILE } from '../../shared/theme/part-icons.js';
import { append, paragraphGap } from '../aids/write.js';
import { limitOf, refusalOf } from './check.js';
import type { Arrival, DraftFile, DraftFiles } from './draft-files.js';
import { declaredTypeOf, mayBeText, withTextType } from './media-type.js';
import { isPastedText, readPastedText } from './pasted-text.js';
import { previewOf } from './preview.js';
import type { AttachmentSettings } from './settings.js';
import { styles } from './styles.js';
import { Uploads } from './uploads.js';

addEnglish(attachmentStrings);

export const trayStyles = [styles];

/** Further refusals are only counted. */
const LISTED_REFUSALS = 4;

const TEXT = 'M4 6h16M4 12h16M4 18h10';

/** Checks, uploads and shows the files of a composer's drafts. */
export class AttachmentTray {
  private readonly localizer: Localizer;
  private readonly uploads: Uploads;
  private readonly beingRead = new WeakSet<Arrival>();

  constructor(private readonly host: GhostElement & AttachmentSettings) {
    this.localizer = host.localizer;
    this.uploads = new Uploads(host);
  }

  /** Turns the files that have arrived in a draft into attachments or refusals. */
  admit(draft: DraftFiles): void {
    // Files are attached in the order of their arrival, so all wait for one whose type is being read.
    const areTyped = draft.arrivals.map((arrival) => this.readTypes(arrival));
    if (!draft.arrivals.length || areTyped.includes(false)) return;
    const refusals: string[] = [];
    for (const arrival of draft.arrivals.splice(0)) {
      for (const [index, file] of (arrival.typedFiles ?? arrival.files).entries()) {
        const refusal = refusalOf(arrival, index, draft.files.length, this.localizer);
        if (refusal) refusals.push(refusal);
        else this.attach(draft, file, arrival);
      }
    }
    const count = refusals.splice(LISTED_REFUSALS).length;
    if (count) refusals.push(this.localizer.text('moreRefused', { count }));
    draft.refusal = refusals.join('\n');
    this.host.requestUpdate();
  }

  /** Starts to read the files whose type is in doubt, and tells whether all types are known. */
  private readTypes(arrival: Arrival): boolean {
    if (arrival.typedFiles || !arrival.files.some(mayBeText)) return true;
    if (this.beingRead.has(arrival)) return false;
    this.beingRead.add(arrival);
    void Promise.all(arrival.files.map(withTextType)).then((files) => {
      arrival.typedFiles = files;
      this.host.requestUpdate();
    });
    return false;
  }

  private attach(draft: DraftFiles, file: File, { settings: { upload }, needsUrl }: Arrival): void {
    const mediaType = declaredTypeOf(file);
    const name = file.name || this.localizer.text('file');
    const entry: DraftFile = {
      attachment: { id: createId(), name, mediaType, status: 'pending', file },
      upload,
      needsUrl,
    };
    draft.files.push(entry);
    void this.uploads.start(entry, draft);
    if (!mediaType.startsWith('image/')) return;
    void previewOf(file).then((preview) => {
      entry.preview = preview;
      this.host.requestUpdate();
    });
  }

  remove(draft: DraftFiles, entries: readonly DraftFile[]): void {
    for (const entry of entries) this.uploads.cancel(entry);
    draft.files = draft.files.filter((entry) => !entries.includes(entry));
    draft.announcement = draft.refusal = undefined;
    this.host.requestUpdate();
  }

  /** The file stays until its text has been read, and then the text goes to the same draft, whichever is on screen. */
  private async turnIntoText(draft: DraftFiles, entry: DraftFile): Promise<void> {
    try {
      const text = await readPastedText(entry.attachment.file);
      if (!draft.files.includes(entry)) return;
      append(draft, paragraphGap(draft.text) + text);
      this.remove(draft, [entry]);
    } catch (error) {
      draft.set({ failure: reportFailure(this.host, error) });
    }
  }

  /** Why the draft's files cannot be sent yet, or `undefined` if they can. */
  whyBlocked({ files }: DraftFiles): string | undefined {
    const has = (status: string) => files.some(({ attachment }) => attachment.status === status);
    if (has('failed')) return this.localizer.text('filesFailed');
    if (has('pending')) return this.localizer.text('filesPending');
    // A failed send gives its files back, beside any that were added meanwhile.
    const max = limitOf(this.host, 'maxFiles');
    const extra = files[max];
    return extra && this.localizer.text('tooMany', { name: extra.attachment.name, max });
  }

  /** What a message sends. A pasted text follows the typed text, since many models refuse a text file and all take text. */
  contentOf(text: string, files: readonly DraftFile[]): { text: string; attachments: DraftFile['attachment'][] } {
    const attachments = [];
    for (const { attachment, pastedText } of files) {
      if (pastedText === undefined) attachments.push(attachment);
      else text += paragraphGap(text) + pastedText;
    }
    return { text, attachments };
  }

  /** The text as `name`, and each file, or the address that it was uploaded to, as `name-files`. */
  formData(name: string, draft: DraftFiles): FormData {
    const { text, attachments } = this.contentOf(draft.text, draft.files);
    const data = new FormData();
    data.append(name, text);
    for (const attachment of attachments) data.append(`${name}-files`, attachment.url ?? attachment.file);
    return data;
  }

  private detailOf({ attachment: { name, mediaType, status, file }, progress }: DraftFile) {
    const { lang } = this.localizer;
    if (status === 'failed') return this.localizer.text('toolFailed');
    if (status === 'ready') return joinDetails([kindOf(name, mediaType), formatSize(file.size, lang)]);
    return progress?.toLocaleString(lang, { style: 'percent' }) ?? this.localizer.text('uploading');
  }

  private renderFile(draft: DraftFiles, entry: DraftFile) {
    const { host, localizer } = this;
    const { name, status, file } = entry.attachment;
    // Each button goes away when it is used, so focus moves to the composer first.
    const action = (label: 'showAsText' | 'retryFile' | 'removeFile', path: string, act: () => void) =>
      button({
        label: localizer.text(label, { name }),
        icon: path,
        classes: 'quiet',
        onClick: () => {
          host.focus();
          act();
        },
      });
    const retry = () => {
      entry.upload = host.upload;
      void this.uploads.start(entry, draft);
    };
    const failed = status === 'failed';
    const progress = html`<progress aria-label=${name} value=${entry.progress ?? nothing}></progress>`;
    return html`
      <li part="attachment" class=${status}>
        <span class="badge" aria-hidden="true">${failed ? icon(ALERT) : (entry.preview ?? icon(FILE))}</span>
        <span class="words">
          <bdi class="name" title=${name}>${name}</bdi>
          <span class="detail">
            ${status === 'pending' ? progress : nothing}
            <span>${this.detailOf(entry)}</span>
          </span>
        </span>
        ${isPastedText(file, localizer) ? action('showAsText', TEXT, () => void this.turnIntoText(draft, entry)) : nothing}
        ${failed ? action('retryFile', RETRY, retry) : nothing}
        ${action('removeFile', CLOSE, () => this.remove(draft, [entry]))}
      </li>
    `;
  }

  /** Refusals and failed uploads, which stand above the card. */
  renderNotices(draft: DraftFiles) {
    const { localizer } = this;
    const dismiss = () => {
      this.remove(draft, []);
      this.host.focus();
    };
    const actions = button({ label: localizer.text('dismiss'), icon: CLOSE, classes: 'quiet', onClick: dismiss });
    const failures = draft.files
      .filter(({ attachment }) => attachment.status === 'failed')
      .slice(0, LISTED_REFUSALS)
      .map(({ attachment: { name }, failure = '' }) => localizer.text('uploadFailed', { name, cause: failure }));
    return [failureNotice(draft.refusal, actions), failureNotice(failures.join('\n'))];
  }

  render(draft: DraftFiles) {
    if (!draft.files.length) return nothing;
    const items = repeat(
      draft.files,
      ({ attachment }) => attachment.id,
      (entry) => this.renderFile(draft, entry),
    );
    return html`<ul part="attachments" aria-label=${this.localizer.text('attachments')}>
      ${items}
    </ul>`;
  }
}
