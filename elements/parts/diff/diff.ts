import { html, isServer, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { emit } from '../../shared/base/events.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { viewStrings } from '../../shared/i18n/view-strings.js';
import { button } from '../../shared/templates/button.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { withoutSequences } from '../value/escapes.js';
import { textOf } from '../value/format.js';
import { frameStyles } from '../value/frame-styles.js';
import { PacedWork, type Steps } from '../value/paced-work.js';
import { revealStyles } from '../value/reveal.js';
import { compareTexts } from './compare-texts.js';
import { DrawnBlocks } from './drawn-blocks.js';
import { layOut, type Fold, type Layout, type Section } from './layout.js';
import { readPatch } from './read-patch.js';
import { renderFileName } from './rows.js';
import { styles } from './styles.js';

addEnglish(viewStrings);

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-readable': { readonly readable: boolean };
  }
}

export type DiffLayout = 'unified' | 'split';

/** In pixels. */
const MIN_SPLIT_WIDTH = 600;
/** Past this many blocks, the browser lays out only those in sight. */
const MANY_SECTIONS = 40;
const BOX = 'M6 4h12a3 3 0 0 1 3 3v10a3 3 0 0 1-3 3H6a3 3 0 0 1-3-3V7a3 3 0 0 1 3-3z';
const SOURCE = ['patch', 'oldText', 'newText', 'excerpt', 'exact'] as const;

/**
 * Changes to files, from a patch or from two texts. Unchanged lines are folded, and so is the middle of a long diff.
 *
 * @fires ghost-readable - New content has been drawn, or `readable` has changed.
 * @csspart diff - The box.
 * @csspart diff-name - A file's name.
 * @csspart diff-lines - The changes, which scroll. It has a `max-height`.
 * @csspart diff-line - Each line of code.
 * @csspart diff-added - An added line.
 * @csspart diff-removed - A removed line.
 * @csspart diff-context - An unchanged line.
 * @csspart copy-button - The button that copies it.
 */
export class GhostDiff extends GhostElement {
  static override styles = [baseStyles, buttonStyles, revealStyles, frameStyles, styles];

  /** A unified diff, as Git or a model writes it, or OpenAI's `apply_patch` format. It is used in place of the two texts. */
  @property() patch?: string;
  /** The text before the change. */
  @property({ attribute: 'old-text' }) oldText?: string;
  /** The text after the change. */
  @property({ attribute: 'new-text' }) newText?: string;
  /** The file's name, where the patch has none. */
  @property() path?: string;
  /** `split` draws the two sides next to each other, where there is room. The reader can change it. */
  @property() layout: DiffLayout = 'unified';
  /** The two texts are an excerpt of a file, so their lines get no numbers. */
  @property({ type: Boolean }) excerpt = false;
  /** For a change that is to be approved: every hidden character is drawn as its code point. */
  @property({ type: Boolean }) exact = false;

  @state() private isWide = false;

  private laidOut?: Layout;
  /** The text that `opened` belongs to. */
  private shownText = '';
  private readonly opened = new Set<string>();
  private readonly work = new PacedWork(this, () => this.read());
  private readonly blocks = new DrawnBlocks();
  private sections: Section[] = [];
  /** The values of `SOURCE` that were last asked to be read. */
  private requested: readonly unknown[] = [];
  /** What `ghost-readable` last said of them. */
  private announced?: boolean;
  private frame = 0;
  private resizes?: ResizeObserver;

  /** Every change is drawn in full. It is false while a long diff is cut, and until new content has been drawn. */
  get readable(): boolean {
    return !!this.announced && !this.hasNewSource;
  }

  private get hasNewSource(): boolean {
    return SOURCE.some((name, index) => this[name] !== this.requested[index]);
  }

  override connectedCallback(): void {
    super.connectedCallback();
    if (isServer) return;
    // The width is taken in the next frame, since a change of layout inside the callback would call it again.
    this.resizes ??= new ResizeObserver(([entry]) => {
      const { width } = entry!.contentRect;
      if (width) requestAnimationFrame(() => (this.isWide = width >= MIN_SPLIT_WIDTH));
    });
    this.resizes.observe(this);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.resizes?.disconnect();
  }

  private readonly copiedText = (): string => {
    const text = textOf(this.patch || this.newText);
    return this.patch && !this.exact ? withoutSequences(text) : text;
  };

  private *read(): Steps {
    const text = textOf(this.patch || this.newText);
    const lines = this.patch
      ? yield* readPatch(text, this.exact ? String : withoutSequences)
      : yield* compareTexts(textOf(this.oldText), text, this.excerpt);
    // A tool may act on an indented line of a patch, which reads here as an unchanged one.
    const showsContext = this.exact && !!this.patch;
    this.laidOut = yield* layOut(lines, this.layout === 'split' && this.isWide, showsContext);
    if (text.slice(0, this.shownText.length) !== this.shownText) this.opened.clear();
    this.shownText = text;
  }

  protected override willUpdate(changed: PropertyValues): void {
    const isSplit = this.layout === 'split';
    if (!this.hasUpdated) this.isWide = this.offsetWidth >= MIN_SPLIT_WIDTH;
    const { hasNewSource } = this;
    if (hasNewSource) {
      this.requested = SOURCE.map((name) => this[name]);
      this.announced = undefined;
    }
    if (hasNewSource || changed.has('layout') || (isSplit && changed.has('isWide'))) this.work.request();
    const unfold = (section: Section): Section | Section[] =>
      section.kind !== 'block' && this.opened.has(section.key) ? section.sections.flatMap(unfold) : section;
    this.sections = this.laidOut?.sections.flatMap(unfold) ?? [];
  }

  private get isBusy(): boolean {
    return !this.work.isDone || this.blocks.isBehind;
  }

  protected override updated(): void {
    const lines = this.renderRoot.querySelector<HTMLElement>('.lines');
    const { digits = 0, isSplit } = this.laidOut ?? {};
    lines?.style.setProperty('--numbers', `${digits && (isSplit ? digits + 1 : 2 * digits + 2)}ch`);
    cancelAnimationFrame(this.frame);
    if (this.blocks.isBehind) this.frame = requestAnimationFrame(() => this.requestUpdate());
    // Changes that have been drawn stay readable while they are arranged anew, or while unchanged lines open.
    const readable = !this.sections.some(({ kind }) => kind === 'middle') && (!this.isBusy || !!this.announced);
    if (readable === this.announced) return;
    this.announced = readable;
    emit(this, 'ghost-readable', { readable });
  }

  /** The button that opens a fold goes away, so focus moves to what took its place. */
  private async open(fold: Fold): Promise<void> {
    this.opened.add(fold.key);
    this.requestUpdate();
    await this.updateComplete;
    const first = this.renderRoot.querySelector<HTMLElement>(`[data-key="${fold.sections[0]!.key}"]`);
    if (first) first.tabIndex = -1;
    (first ?? this.renderRoot.querySelector<HTMLElement>('.lines'))?.focus({ preventScroll: true });
  }

  /** A selection that starts on one side of a split view stays on that side. */
  private handlePointerDown({ target, currentTarget }: PointerEvent): void {
    const side = (target as Element).closest('.old, .new');
    (currentTarget as HTMLElement).dataset.selecting = side ? (side.matches('.old') ? 'old' : 'new') : '';
  }

  private renderSection(section: Section, digits: number) {
    if (section.kind === 'block')
      return this.blocks.render(section, { localizer: this.localizer, exact: this.exact, digits });
    const onClick = () => void this.open(section);
    if (section.kind === 'unchanged')
      return button({ label: this.t('diffUnfold', { count: section.lineCount! }), classes: 'unfold', onClick });
    return html`
      <div class="gap">
        <bdi>${this.t('diffCut')}</bdi>
        ${button({ label: this.t('diffShowAll'), onClick })}
      </div>
    `;
  }

  private renderTitle() {
    const { onlyFile, fileCount } = this.laidOut ?? {};
    if (onlyFile) return renderFileName(onlyFile, this.localizer);
    if (fileCount) return html`<bdi>${this.t('diffFiles', { count: fileCount })}</bdi>`;
    return this.path ? renderFileName({ name: textOf(this.path) }, this.localizer) : this.t('diff');
  }

  private renderCounts() {
    if (!this.laidOut) return nothing;
    const { added, removed, fileCount } = this.laidOut;
    const number = (count: number) => count.toLocaleString(this.localizer.lang);
    if (!added && !removed)
      return this.patch || fileCount ? nothing : html`<span class="status">${this.t('diffNone')}</span>`;
    return html`
      <span class="status" dir="ltr" role="img" aria-label=${this.t('diffCounts', { added, removed })}>
        <span class="more">+${number(added)}</span>
        <span class="fewer">−${number(removed)}</span>
      </span>
    `;
  }

  private renderLayoutButton() {
    if (!this.isWide || !(this.laidOut?.added || this.laidOut?.removed)) return nothing;
    const isSplit = this.layout === 'split';
    return button({
      label: this.t(isSplit ? 'diffUnified' : 'diffSplit'),
      icon: BOX + (isSplit ? 'M3 12h18' : 'M12 4v16'),
      classes: 'quiet',
      onClick: () => (this.layout = isSplit ? 'unified' : 'split'),
    });
  }

  private renderLines() {
    this.blocks.startRender();
    if (!this.sections.length) return nothing;
    const drawn = this.sections.map((section) => this.renderSection(section, this.laidOut!.digits));
    return html`
      <div
        part="diff-lines"
        class="lines ${this.sections.length > MANY_SECTIONS ? 'long' : ''}"
        dir="ltr"
        role="group"
        tabindex="0"
        aria-label=${this.t('diff')}
        @pointerdown=${this.handlePointerDown}
      >
        ${repeat(
          this.sections,
          ({ key }) => key,
          (_, index) => drawn[index],
        )}
      </div>
    `;
  }

  override render() {
    const copyLabel = this.t(this.patch ? 'diffCopyPatch' : 'diffCopyText');
    // The lines come first, since drawing them tells whether the view is busy.
    const lines = this.renderLines();
    return html`
      <div part="diff" class="frame" aria-busy=${this.isBusy}>
        <div class="bar">
          <div class="title">${this.renderTitle()}</div>
          ${this.renderCounts()}
          <div class="buttons">
            ${this.renderLayoutButton()}
            <ghost-copy-button
              exportparts="copy-button"
              .text=${this.copiedText}
              label=${copyLabel}
            ></ghost-copy-button>
          </div>
        </div>
        ${lines}
      </div>
    `;
  }
}
