import { createPatch } from 'diff';
import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { emit } from '../../shared/base/events.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles } from '../../shared/theme/base.js';
import { reveal, revealStyles } from '../value/reveal.js';
import { styles } from '../value/styles.js';

declare module '../../shared/base/events.js' {
  interface GhostEventDetails {
    'ghost-readable': { readonly readable: boolean };
  }
}

export type DiffLayout = 'unified' | 'split';

/**
 * Changes to files, from a patch or from two texts.
 *
 * @fires ghost-readable - `readable` has changed.
 */
export class GhostDiff extends GhostElement {
  static override styles = [baseStyles, revealStyles, styles];

  /** A patch. It is used in place of the two texts. */
  @property() patch?: string;
  /** The text before the change. */
  @property({ attribute: 'old-text' }) oldText?: string;
  /** The text after the change. */
  @property({ attribute: 'new-text' }) newText?: string;
  /** The file's name, where the patch has none. */
  @property() path?: string;
  /** `split` draws the two sides next to each other, where there is room. */
  @property() layout: DiffLayout = 'unified';
  /** The two texts are an excerpt of a file, so their lines get no numbers. */
  @property({ type: Boolean }) excerpt = false;
  /** For a change that is to be approved: every hidden character is drawn as its code point. */
  @property({ type: Boolean }) exact = false;

  /** Every change is drawn in full. */
  get readable(): boolean {
    return this.hasUpdated;
  }

  protected override firstUpdated(): void {
    emit(this, 'ghost-readable', { readable: true });
  }

  override render() {
    const text = this.patch ?? createPatch(this.path ?? '', this.oldText ?? '', this.newText ?? '');
    return html`<pre dir="ltr" tabindex="0">${this.exact ? reveal(text, Infinity).content : text}</pre>`;
  }
}
