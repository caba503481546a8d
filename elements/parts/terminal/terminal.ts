import { html, nothing, type PropertyValues } from 'lit';
import { property, state } from 'lit/decorators.js';
import { downloadText } from '../../shared/base/download.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { viewStrings } from '../../shared/i18n/view-strings.js';
import { button } from '../../shared/templates/button.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { ARROW_DOWN } from '../../shared/theme/icons.js';
import { withoutSequences } from '../value/escapes.js';
import { formatValue, textOf } from '../value/format.js';
import { frameStyles } from '../value/frame-styles.js';
import { PacedWork, type Steps } from '../value/paced-work.js';
import { blockCount, blocksWithin, DrawnRows, HEAD_COST, TAIL_COST } from './drawn-rows.js';
import { Screen } from './screen.js';
import { styles } from './styles.js';

addEnglish(viewStrings);

/** How many characters are read between two chances to pause. */
const STEP = 8000;
/** A reader who is this many pixels from the end is at the end. */
const END_SLACK = 8;
const MAX_COMMAND = 20_000;

/**
 * A command's output as a terminal would show it, with its colours and progress bars. Long output shows its start and its
 * end. Copy and Download give all of it, with no escape codes.
 *
 * @csspart terminal - The box.
 * @csspart terminal-command - The command line.
 * @csspart terminal-status - "Running", or the exit code.
 * @csspart terminal-lines - The output, which scrolls. It has a `max-height`.
 * @csspart copy-button - The button that copies it.
 */
export class GhostTerminal extends GhostElement {
  static override styles = [baseStyles, buttonStyles, frameStyles, styles];

  /** All that the command has written so far, with its escape sequences. When it grows, only the new part is read. */
  @property() output?: string;
  /** The command line. */
  @property() command?: string;
  /** Leave it unset where it is not known. */
  @property({ type: Number, attribute: 'exit-code' }) exitCode?: number;
  /** The command is still running, so the view follows the end until the reader scrolls up. */
  @property({ type: Boolean }) streaming = false;

  @state() private isFollowing = false;

  private screen = new Screen();
  /** What `screen` has been given. */
  private written = '';
  private readonly work = new PacedWork(this, () => this.readOutput());
  /** In blocks of rows. */
  private range = { headEnd: 0, tailStart: 0, tailEnd: 0 };
  private head?: DrawnRows;
  private tail?: DrawnRows;
  private lastScrollTop = 0;
  private hasScrolled = false;

  private get lines(): HTMLElement {
    return this.renderRoot.querySelector('.lines')!;
  }

  /** The reader has scrolled away from the end. */
  private get isReading(): boolean {
    return !this.isFollowing && this.hasScrolled;
  }

  private *readOutput(): Steps {
    const output = textOf(this.output);
    // Comparing a slice is several times faster than `startsWith`.
    const isMore = output.slice(0, this.written.length) === this.written;
    const screen = isMore ? this.screen : new Screen();
    for (let at = isMore ? this.written.length : 0; at < output.length; at += STEP) {
      screen.write(output.slice(at, at + STEP));
      if (at + STEP < output.length) yield;
    }
    if (!isMore) this.range = { headEnd: 0, tailStart: 0, tailEnd: 0 };
    this.screen = screen;
    this.written = output;
  }

  private readonly wholeText = (): string => {
    this.work.finish();
    return this.screen.text;
  };

  protected override willUpdate(changed: PropertyValues<this>): void {
    if (changed.has('streaming') && this.streaming && !this.hasScrolled) this.isFollowing = true;
    if (changed.has('output')) this.work.request();
    this.chooseRange();
  }

  /** While the reader is away from the end, what is drawn stays, and only so much more is added. */
  private chooseRange(): void {
    const { screen, range } = this;
    const count = blockCount(screen);
    if (this.isReading && range.headEnd < range.tailEnd && range.tailStart < count) {
      range.tailEnd = range.tailStart + blocksWithin(screen, range.tailStart, 1, TAIL_COST * 2);
      return;
    }
    const headEnd = blocksWithin(screen, 0, 1, HEAD_COST);
    const tailStart = Math.max(headEnd, count - blocksWithin(screen, count - 1, -1, TAIL_COST));
    this.range = { headEnd, tailStart, tailEnd: count };
  }

  protected override updated(): void {
    const { lines, screen, range } = this;
    this.head ??= new DrawnRows(lines.querySelector('.head')!);
    this.tail ??= new DrawnRows(lines.querySelector('.tail')!);
    this.head.draw(screen, 0, range.headEnd);
    this.tail.draw(screen, range.tailStart, range.tailEnd);
    if (!this.isFollowing) return;
    lines.scrollTop = lines.scrollHeight;
    this.lastScrollTop = lines.scrollTop;
  }

  private handleScroll(): void {
    const { scrollTop, scrollHeight, clientHeight } = this.lines;
    this.hasScrolled = true;
    if (scrollHeight - scrollTop - clientHeight <= END_SLACK) this.isFollowing = true;
    else if (scrollTop < this.lastScrollTop) this.isFollowing = false;
    this.lastScrollTop = scrollTop;
  }

  private jumpToEnd(): void {
    this.isFollowing = true;
    this.lines.focus({ preventScroll: true });
  }

  private download(): void {
    downloadText(this.wholeText(), 'output.txt', 'text/plain');
  }

  private renderStatus() {
    const { exitCode } = this;
    if (this.streaming) return html`<bdi part="terminal-status" class="status">${this.t('terminalRunning')}</bdi>`;
    if (!Number.isInteger(exitCode)) return nothing;
    const words = this.t('terminalExit', { code: String(exitCode) });
    return html`<span part="terminal-status" class="status ${exitCode ? 'failed' : ''}">${words}</span>`;
  }

  private renderTitle() {
    if (!this.command) return html`<span class="title">${this.t('terminal')}</span>`;
    const { text, isTruncated } = formatValue(this.command, MAX_COMMAND, withoutSequences);
    // A long command scrolls, which takes focus.
    const mayScroll = text.length > 80 || text.includes('\n');
    return html`
      <div class="title" tabindex=${mayScroll ? 0 : nothing}>
        <code part="terminal-command" dir="ltr">${text}${isTruncated ? '…' : ''}</code>
      </div>
    `;
  }

  private renderGap() {
    return html`
      <div class="gap">
        <bdi>${this.t('terminalCut')}</bdi>
        ${button({ label: this.t('terminalDownload'), onClick: () => this.download() })}
      </div>
    `;
  }

  override render() {
    const { headEnd, tailStart, tailEnd } = this.range;
    const isEmpty = this.screen.rows.length === 1 && !this.screen.rows[0]!.length;
    const isBehind = !this.isFollowing && (this.streaming || tailEnd < blockCount(this.screen));
    const jump = { label: this.t('jumpToLatest'), icon: ARROW_DOWN, classes: 'jump', onClick: () => this.jumpToEnd() };
    return html`
      <div part="terminal" class="frame">
        <div class="bar ${isEmpty ? 'alone' : ''}">
          ${this.renderTitle()} ${this.renderStatus()}
          <ghost-copy-button
            exportparts="copy-button"
            .text=${this.wholeText}
            label=${this.t('terminalCopy')}
          ></ghost-copy-button>
        </div>
        <div
          part="terminal-lines"
          class="lines"
          dir="ltr"
          role="group"
          tabindex="0"
          aria-label=${this.t('terminal')}
          aria-busy=${!this.work.isDone}
          ?hidden=${isEmpty}
          @scroll=${this.handleScroll}
        >
          <div class="head"></div>
          ${tailStart > headEnd ? this.renderGap() : nothing}
          <div class="tail"></div>
        </div>
        ${isBehind ? button(jump) : nothing}
      </div>
    `;
  }
}
