import { html, nothing } from 'lit';
import type { Capability } from '../../../runtime/model/capabilities.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { isSupported, whyUnavailable } from '../../shared/controllers/capabilities.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import { button } from '../../shared/templates/button.js';
import { PLUS } from '../../shared/theme/icons.js';
import type { DraftFiles } from './draft-files.js';
import { FileIntake } from './intake.js';
import type { AttachmentSettings } from './settings.js';
import type { AttachmentTray } from './tray.js';

export const lazyTray = lazy(() => import('./tray.js'), 'AttachmentTray');

type Composer = GhostElement &
  AttachmentSettings & { readonly attachments: boolean; readonly dropTarget?: HTMLElement };

export interface AttachmentsOptions {
  /** The draft on screen. */
  readonly draft: () => DraftFiles;
  /** The store's `attachments` capability, or `undefined` without a store. */
  readonly capability: () => Capability | undefined;
}

/** Takes a composer's files, from the picker, a drop or a paste. The first file loads the tray, which does the rest. */
export class AttachmentsController {
  readonly intake: FileIntake;
  tray?: AttachmentTray;

  private readonly trayModule;
  /** The draft that the file picker was opened from. The thread can change while it is open. */
  private pickingFor?: DraftFiles;

  constructor(
    private readonly host: Composer,
    private readonly options: AttachmentsOptions,
  ) {
    this.trayModule = new LazyController(host, lazyTray, ({ trayStyles }) => trayStyles);
    this.intake = new FileIntake(host, {
      target: () => (this.takesFiles ? (host.dropTarget ?? host) : undefined),
      take: (files, folders) => this.receive(options.draft(), files, folders),
    });
  }

  /** The backend takes no file's bytes, but does take the address that the host's `upload` gives. */
  private get takesUploadsOnly(): boolean {
    const capability = this.options.capability();
    return capability?.support === 'unsupported' && !!capability.acceptsUploads && !!this.host.upload;
  }

  private get takesFiles(): boolean {
    const capability = this.options.capability();
    return capability ? isSupported(capability) || this.takesUploadsOnly : this.host.attachments;
  }

  get whyNoFiles(): string | undefined {
    const capability = this.options.capability();
    const isOpen = capability ? this.takesUploadsOnly : this.host.attachments;
    return isOpen ? undefined : whyUnavailable(capability, this.host.localizer);
  }

  /** Why the files of the draft on screen hold it back, or `undefined` if they do not. */
  get whyBlocked(): string | undefined {
    const draft = this.options.draft();
    if (draft.arrivals.length) return this.host.localizer.text('filesPending');
    return draft.files.length ? (this.tray?.whyBlocked(draft) ?? this.whyNoFiles) : undefined;
  }

  receive(draft: DraftFiles, files: File[], folders?: File[]): void {
    const { accept, maxFiles, maxFileSize, upload } = this.host;
    const { whyNoFiles } = this;
    if (whyNoFiles !== undefined) return draft.set({ failure: whyNoFiles });
    draft.arrivals.push({
      files,
      folders,
      settings: { accept, maxFiles, maxFileSize, upload },
      needsUrl: this.takesUploadsOnly,
    });
    this.host.requestUpdate();
  }

  /** Hands the files that have arrived to the tray, once that has loaded. The composer calls this in each update. */
  admit(drafts: readonly DraftFiles[]): void {
    for (const draft of drafts) {
      const module = draft.arrivals.length ? this.trayModule.use() : undefined;
      if (module) (this.tray ??= new module.AttachmentTray(this.host)).admit(draft);
    }
  }

  /** Removes the files of the draft on screen. */
  clear(): void {
    const draft = this.options.draft();
    draft.arrivals = [];
    this.tray?.remove(draft, draft.files);
  }

  private readonly openPicker = (): void => {
    this.pickingFor = this.options.draft();
    this.host.renderRoot.querySelector('input')!.click();
  };

  private readonly handlePick = (event: Event): void => {
    const input = event.target as HTMLInputElement;
    this.receive(this.pickingFor ?? this.options.draft(), Array.from(input.files!));
    // An input that kept its value would ignore the same file picked twice in a row.
    input.value = '';
  };

  renderPicker() {
    if (!this.takesFiles) return nothing;
    const attach = button({
      label: this.host.localizer.text('attach'),
      icon: PLUS,
      classes: 'quiet attach',
      part: 'attach',
      disabledReason: this.whyNoFiles,
      onClick: this.openPicker,
    });
    return html`
      ${attach}
      <input type="file" hidden multiple accept=${this.host.accept || nothing} @change=${this.handlePick} />
      <span class="unseen" role="status">${this.options.draft().announcement}</span>
    `;
  }

  /** The names of the files that wait for the tray. If that never loads, Cancel is the way to send the text without them. */
  private renderArrivals(draft: DraftFiles) {
    const cancel = () => {
      this.clear();
      this.host.requestUpdate();
      this.host.focus();
    };
    const names = draft.arrivals.flatMap(({ files }) => files.map(({ name }) => name)).join(', ');
    return html`
      <div class="row">
        <bdi class="note">${names}</bdi>
        ${button({ label: this.host.localizer.text('cancel'), classes: 'quiet', onClick: cancel })}
      </div>
    `;
  }

  renderList() {
    const draft = this.options.draft();
    if (!draft.files.length && !draft.arrivals.length) return nothing;
    return this.trayModule.render(() => this.tray!.render(draft), this.renderArrivals(draft));
  }

  renderDropHint() {
    if (!this.intake.dragging) return nothing;
    return html`<div class="drop">${this.whyNoFiles ?? this.host.localizer.text('dropFiles')}</div>`;
  }
}
