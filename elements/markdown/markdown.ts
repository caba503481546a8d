import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { GhostElement } from '../base/ghost-element.js';
import type { ImagePolicy } from '../base/url.js';
import { baseStyles } from '../theme/base.js';

export interface MarkdownAnchor {
  readonly offset: number;
  readonly slot: string;
}

export class GhostMarkdown extends GhostElement {
  static override styles = [baseStyles];

  @property() text = '';
  @property({ type: Boolean }) streaming = false;
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  @property({ attribute: false }) allowImage?: ImagePolicy;
  @property({ attribute: false }) anchors?: readonly MarkdownAnchor[];

  override render() {
    return html`${this.text.split('\n\n').map((text) => html`<p>${text}</p>`)}${this.anchors?.map(({ slot }) => html`<slot name=${slot}></slot>`)}`;
  }
}
