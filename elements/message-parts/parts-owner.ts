import { property } from 'lit/decorators.js';
import { MarkdownOwner } from '../base/markdown-owner.js';
import type { PartRenderers } from './renderer.js';

/** An element that has message parts somewhere inside it, and passes these settings down. */
export class PartsOwner extends MarkdownOwner {
  /** Your own views, by part type or as `tool:NAME` and `data:NAME`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;
}
