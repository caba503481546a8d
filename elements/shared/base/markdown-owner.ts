import { property } from 'lit/decorators.js';
import { LazyElement } from '../lazy/lazy-element.js';
import type { LazyView } from '../lazy/view.js';
import type { ImagePolicy } from './url.js';

/** An element that has Markdown somewhere inside it, and passes these settings down. */
export class MarkdownOwner<View extends LazyView = LazyView> extends LazyElement<View> {
  /** Any of `highlight`, `math` and `diagrams`. The default is `highlight math`, and an empty value turns all off. */
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  /** Returns `true` for a remote image that may load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;
}
