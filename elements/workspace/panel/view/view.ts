import { html, nothing } from 'lit';
import { property, state } from 'lit/decorators.js';
import { guard } from 'lit/directives/guard.js';
import { lazyDiff } from '../../../parts/diff/lazy-diff.js';
import type { ArtifactContext } from '../../../parts/message-parts/artifact.js';
import { CustomViews } from '../../../parts/message-parts/custom-views.js';
import type { PartRenderers } from '../../../parts/message-parts/renderer.js';
import { fenced } from '../../../parts/value/fenced.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { hostName, loadsWithoutClick, type ImagePolicy } from '../../../shared/base/url.js';
import { LazyController } from '../../../shared/lazy/lazy-controller.js';
import { button } from '../../../shared/templates/button.js';
import { notice } from '../../../shared/templates/notice.js';
import { describe } from '../describe.js';
import { pictureUrl } from '../download.js';
import type { Version } from '../list/artifact-list.js';
import { styles } from './styles.js';

/** The source is always text, whatever the chat around the panel draws for a fence of its language. */
const NO_RENDERERS: PartRenderers = {};

export type ViewMode = 'view' | 'source' | 'changes';

/** As an image, an SVG runs no script and loads nothing. Unlike `blob:`, a `data:` address opened in a tab is not on the page's origin. */
function svgUrl(source: string): string {
  const start = /<svg\b[^>]*/i.exec(source)?.[0] ?? '';
  // Models often leave out the namespace, which only an SVG inside HTML can do without.
  const svg = /\sxmlns\s*=/.test(start) ? source : source.replace(/<svg\b/i, '<svg xmlns="http://www.w3.org/2000/svg"');
  const wellFormed = new TextDecoder().decode(new TextEncoder().encode(svg.trim()));
  return `data:image/svg+xml;charset=utf-8,${encodeURIComponent(wellFormed)}`;
}

/** The content of one version of an artifact. The panel makes a new one for each version, so nothing carries over. */
export class GhostArtifactView extends GhostElement {
  static override styles = [commonStyles, styles];

  @property({ attribute: false }) version!: Version;
  /** The version before it. */
  @property({ attribute: false }) previous?: Version;
  @property({ attribute: false }) mode: ViewMode = 'view';
  @property({ attribute: false }) renderers?: PartRenderers;
  @property({ attribute: false }) allowImage?: ImagePolicy;
  @property({ attribute: false }) markdownFeatures?: string;

  /** The address that the reader has chosen to load. */
  @state() private allowedUrl?: string;
  /** The address or the SVG that failed to show as a picture. */
  @state() private broken?: string;

  private readonly customViews = new CustomViews<ArtifactContext>(this);
  private readonly diff = new LazyController(this, lazyDiff);

  private get name(): string {
    return describe(this.version, this.localizer).title;
  }

  private get isStreaming(): boolean {
    return this.version.state === 'streaming';
  }

  private renderScroller(content: unknown, classes = '') {
    return html`<div class="scroller ${classes}" tabindex="0" role="group" aria-label=${this.name}>${content}</div>`;
  }

  private renderSource(above: unknown = nothing) {
    const { content = '', language } = this.version.artifact;
    const features = /\bhighlight\b/i.test(this.markdownFeatures ?? 'highlight') ? 'highlight' : '';
    const source = html`<ghost-markdown
      class="source"
      .text=${fenced(content, language)}
      .streaming=${this.isStreaming}
      .renderers=${NO_RENDERERS}
      .markdownFeatures=${features}
    ></ghost-markdown>`;
    return this.renderScroller([above, source]);
  }

  private renderMarkdown() {
    return this.renderScroller(
      html`<ghost-markdown
        class="document"
        .text=${this.version.artifact.content ?? ''}
        .streaming=${this.isStreaming}
        .renderers=${this.renderers}
        .allowImage=${this.allowImage}
        .markdownFeatures=${this.markdownFeatures}
      ></ghost-markdown>`,
    );
  }

  private renderImage(src: unknown, content: string) {
    const onError = () => (this.broken = content);
    return html`<img src=${src} alt=${this.name} referrerpolicy="no-referrer" @error=${onError} />`;
  }

  private renderSvg() {
    const { content = '' } = this.version.artifact;
    if (this.isStreaming) return this.renderSource();
    if (this.broken === content) return this.renderSource(notice({ text: this.t('artifactNoPicture') }));
    const src = guard([content], () => svgUrl(content));
    return this.renderScroller(this.renderImage(src, content), 'picture drawing');
  }

  private loadPicture(url: string): void {
    this.allowedUrl = url;
    this.renderRoot.querySelector<HTMLElement>('.scroller')!.focus();
  }

  private renderPicture() {
    const url = pictureUrl(this.version.artifact);
    if (!url || this.broken === url) return this.renderScroller(notice({ text: this.t('artifactNoPicture') }));
    const content =
      this.allowedUrl === url || loadsWithoutClick(url, 'assistant', this.allowImage)
        ? this.renderImage(url, url)
        : button({ label: this.t('loadImage', { host: hostName(url) }), onClick: () => this.loadPicture(url) });
    return this.renderScroller(content, 'picture');
  }

  private renderHtml() {
    return html`
      <ghost-html-view
        exportparts="run-html"
        .source=${this.version.artifact.content ?? ''}
        .name=${this.name}
        .streaming=${this.isStreaming}
      >
        ${this.renderSource()}
      </ghost-html-view>
    `;
  }

  private renderChanges() {
    const draw = () =>
      html`<ghost-diff
        .oldText=${this.previous?.artifact.content}
        .newText=${this.version.artifact.content}
        @ghost-readable=${(event: Event) => event.stopPropagation()}
      ></ghost-diff>`;
    return this.renderScroller(this.diff.render(draw));
  }

  private renderBuiltIn() {
    switch (this.version.artifact.kind) {
      case 'markdown':
        return this.renderMarkdown();
      case 'html':
        return this.renderHtml();
      case 'svg':
        return this.renderSvg();
      case 'image':
        return this.renderPicture();
      default:
        return this.renderSource();
    }
  }

  override render(): unknown {
    if (this.mode === 'changes') return this.renderChanges();
    if (this.mode === 'source') return this.renderSource();
    const { artifact, part, message } = this.version;
    const context = { artifact, part, message, streaming: this.isStreaming };
    const outcome = this.customViews.draw('artifact', [this.renderers?.[`artifact:${artifact.kind}`]], context);
    if (outcome === undefined) return this.renderBuiltIn();
    if (outcome === null) return nothing;
    if ('slot' in outcome) return this.renderScroller(html`<slot name=${outcome.slot}></slot>`, 'custom');
    return this.renderSource(notice({ text: this.t('unreadable', { cause: outcome.error }) }));
  }
}
