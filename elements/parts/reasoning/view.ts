import { html, nothing } from 'lit';
import { disclosure, disclosureStyles, stateIcon } from '../../shared/base/disclosure.js';
import { markdownParts } from '../../markdown/parts.js';
import { BULB, SPINNER } from '../../shared/theme/view-icons.js';
import { BaseView } from '../../shared/lazy/view.js';
import type { GhostReasoning } from './reasoning.js';
import { styles } from './styles.js';

export class ReasoningView extends BaseView<GhostReasoning> {
  readonly styles = [disclosureStyles, styles];

  render() {
    if (!this.host.reasoning) return nothing;
    const { text, streaming = false } = this.host.reasoning;
    return disclosure(this.host, {
      memory: this.host.memory,
      openByDefault: streaming,
      summary: html`${stateIcon(streaming ? SPINNER : BULB)}${this.t(streaming ? 'reasoningLive' : 'reasoning')}`,
      body: () =>
        html`<ghost-markdown exportparts=${markdownParts} .text=${text} .streaming=${streaming} .markdownFeatures=${this.host.markdownFeatures} .allowImage=${this.host.allowImage}></ghost-markdown>`,
    });
  }
}
