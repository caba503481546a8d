import { html } from 'lit';
import { property, state } from 'lit/decorators.js';
import type { AddressedFile } from '../../../../runtime/conversation/driver.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { button } from '../../../shared/templates/button.js';
import { CLOSE, icon } from '../../../shared/theme/icons.js';
import { describeFile, renderDownloadLink } from '../card.js';
import { DOWNLOAD, ZOOM } from '../icons.js';
import { nameStyles } from '../name-styles.js';
import { styles } from './styles.js';

/** @internal A picture that fills the window, in a modal dialog. It opens when it is added, and removes itself when it closes. */
export class PictureView extends GhostElement {
  static override styles = [commonStyles, styles, nameStyles];

  @property({ attribute: false }) file!: AddressedFile;

  @state() private isActualSize = false;

  private get dialog(): HTMLDialogElement {
    return this.renderRoot.querySelector('dialog')!;
  }

  protected override firstUpdated(): void {
    this.dialog.showModal();
    this.renderRoot.querySelector<HTMLElement>('.close')!.focus();
  }

  /** A dialog that leaves the page is no longer modal when it comes back. */
  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.dialog?.close();
  }

  private readonly close = (): void => this.dialog.close();

  private toggleSize(): void {
    this.isActualSize = !this.isActualSize;
  }

  /** Escape closes this view alone, and not a launcher or a dialog around it. */
  private handleKeydown(event: KeyboardEvent): void {
    event.stopPropagation();
    if (event.key !== 'Escape') return;
    event.preventDefault();
    this.close();
  }

  private handleStageClick({ target }: Event): void {
    if (target instanceof HTMLImageElement) this.toggleSize();
    else this.close();
  }

  private renderBar(name: string) {
    const { file } = this;
    const download = { href: file.url, name: file.name, classes: 'button quiet square', label: this.t('download') };
    return html`
      <div class="bar">
        <span class="words">
          <bdi class="name">${name}</bdi>
          <span class="detail">${describeFile(file, file.url, this.localizer)}</span>
        </span>
        <button
          type="button"
          class="button quiet square"
          aria-label=${this.t('actualSize')}
          title=${this.t('actualSize')}
          aria-pressed=${this.isActualSize ? 'true' : 'false'}
          @click=${this.toggleSize}
        >
          ${icon(ZOOM)}
        </button>
        ${renderDownloadLink(download, icon(DOWNLOAD))}
        ${button({ label: this.t('close'), icon: CLOSE, classes: 'quiet close', onClick: this.close })}
      </div>
    `;
  }

  override render() {
    const name = this.file.name || this.t('image');
    return html`
      <dialog
        part="picture-view"
        data-takes-escape
        aria-label=${name}
        @close=${() => this.remove()}
        @keydown=${this.handleKeydown}
      >
        ${this.renderBar(name)}
        <div
          class="stage ${this.isActualSize ? 'actual' : 'fitted'}"
          tabindex=${this.isActualSize ? 0 : -1}
          @click=${this.handleStageClick}
        >
          <img referrerpolicy="no-referrer" src=${this.file.url} alt=${name} />
        </div>
      </dialog>
    `;
  }
}
