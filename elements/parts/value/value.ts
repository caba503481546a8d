import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import { button } from '../../shared/templates/button.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { patch, type Mounted } from '../../markdown/dom/patch.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { formatValue } from './format.js';
import { revealHidden, revealStyles } from './reveal.js';
import { styles } from './styles.js';

const FIRST_LIMIT = 20_000;
const GROWTH = 5;

/**
 * Shows any value as text. A huge one starts folded.
 *
 * @csspart value - The text.
 */
export class GhostValue extends GhostElement {
  static override styles = [baseStyles, buttonStyles, revealStyles, styles];

  @property({ attribute: false }) value: unknown;
  /** Shows it for approval: unboxed, at full height, and with hidden characters made visible. */
  @property({ type: Boolean }) exact = false;

  @state() private limit = FIRST_LIMIT;

  private text = '';
  private readonly mounted: Mounted[] = [];

  /** Writing only what changed keeps a selection, and the layout of earlier lines, while a tool's input streams. */
  protected override updated(): void {
    const box = this.renderRoot.querySelector('.boxed');
    if (!box?.firstChild) this.mounted.length = 0;
    if (box) patch(box, this.mounted, [this.text]);
  }

  override render() {
    const { text, isTruncated } = formatValue(this.value, this.limit);
    this.text = isTruncated ? `${text}…` : text;
    const box = this.exact
      ? html`<pre part="value" dir="ltr">${revealHidden(this.text)}</pre>`
      : html`<pre part="value" class="boxed" dir="ltr" tabindex="0"></pre>`;
    const showMore = button({ label: this.t('showMore'), onClick: () => (this.limit *= GROWTH) });
    return html`${box}${isTruncated ? showMore : nothing}`;
  }
}
