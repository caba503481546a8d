import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { ReasoningPart } from '../../runtime/model/parts.js';
import { disclosure, disclosureStyles, stateIcon } from '../base/disclosure.js';
import type { ViewMemory } from '../base/memory.js';
import { markdownParts } from '../markdown/parts.js';
import { MarkdownOwner } from '../base/markdown-owner.js';
import { baseStyles } from '../theme/base.js';
import { BULB, SPINNER } from '../theme/icons.js';
import { styles } from './styles.js';

/**
 * A reasoning summary. It is open while it streams and folds when done, unless the reader has toggled it.
 *
 * @csspart summary - The line.
 * @csspart details - What it opens to.
 */
export class GhostReasoning extends MarkdownOwner {
  static override styles = [baseStyles, disclosureStyles, styles];

  @property({ attribute: false }) reasoning?: ReasoningPart;
  /** @internal */
  @property({ attribute: false }) memory: ViewMemory = {};

  override render() {
    if (!this.reasoning) return nothing;
    const { text, streaming = false } = this.reasoning;
    return disclosure(this, {
      memory: this.memory,
      openByDefault: streaming,
      summary: html`${stateIcon(streaming ? SPINNER : BULB)}${this.t(streaming ? 'reasoningLive' : 'reasoning')}`,
      body: () =>
        html`<ghost-markdown exportparts=${markdownParts} .text=${text} .streaming=${streaming} .markdownFeatures=${this.markdownFeatures} .allowImage=${this.allowImage}></ghost-markdown>`,
    });
  }
}
