import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import { button } from '../../shared/templates/button.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { h } from '../../markdown/dom/node.js';
import { patch, type Mounted } from '../../markdown/dom/patch.js';
import { baseStyles, buttonStyles } from '../../shared/theme/base.js';
import { withoutEscapes } from './escapes.js';
import { FIRST_LIMIT, formatValue, LIMIT_GROWTH } from './format.js';
import { styles } from './styles.js';

/** All that is left if it is short. Otherwise up to a line break, else to one that JSON spells or a space, else anywhere. */
const PIECE = /.{1,1500}$|.{500,1500}\n|.{500,1500}(?:\\n| )|.{1,1500}/gsu;

/** A change lays out only its own piece. */
const piecesOf = (text: string) => (text.match(PIECE) ?? []).map((piece) => h('span', undefined, [piece]));

/**
 * Shows any value as text, without a terminal's escape codes. A huge one starts folded.
 *
 * @csspart value - The text.
 */
export class GhostValue extends GhostElement {
  static override styles = [baseStyles, buttonStyles, styles];

  @property({ attribute: false }) value: unknown;

  @state() private limit = FIRST_LIMIT;

  private text = '';
  private readonly mounted: Mounted[] = [];

  /** Writing only what changed keeps a selection, and the layout of earlier lines, while a tool's input streams. */
  protected override updated(): void {
    patch(this.renderRoot.querySelector('pre')!, this.mounted, piecesOf(this.text));
  }

  override render() {
    const { text, isTruncated } = formatValue(this.value, this.limit, withoutEscapes);
    this.text = isTruncated ? `${text}…` : text;
    const showMore = button({ label: this.t('showMore'), onClick: () => (this.limit *= LIMIT_GROWTH) });
    return html`<pre part="value" dir="ltr" tabindex="0"></pre>
      ${isTruncated ? showMore : nothing}`;
  }
}
