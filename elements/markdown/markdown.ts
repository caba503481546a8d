import { isServer, noChange, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { lazyParts } from '../parts/lazy-parts.js';
import type { PartRenderers } from '../parts/message-parts/renderer.js';
import { emit } from '../shared/base/events.js';
import { GhostElement } from '../shared/base/ghost-element.js';
import type { ImagePolicy } from '../shared/base/url.js';
import { CONTENT_SETTINGS, SettingsController } from '../shared/controllers/settings.js';
import { LazyController } from '../shared/lazy/lazy-controller.js';
import { loadWhenIdle } from '../shared/lazy/when-idle.js';
import { baseStyles } from '../shared/theme/base.js';
import { h, type ViewNode } from './dom/node.js';
import { patch, type Mounted } from './dom/patch.js';
import { serialize } from './dom/serialize.js';
import { lazyExtras } from './extras/lazy.js';
import { lazyRich } from './lazy-rich.js';
import type { MarkdownAnchor } from './parse/blocks.js';
import { MarkdownRenderer, MAY_BE_RICH } from './renderer.js';
import { textStyles } from './styles/text.js';

export type { MarkdownAnchor };

const DEFAULT_FEATURES = 'highlight math';

/**
 * Draws Markdown, whole or as it streams in.
 *
 * @fires ghost-link - The reader followed a link. Call `preventDefault()` to handle it yourself.
 * @fires ghost-error - A renderer threw, or code could not be loaded.
 * @slot - One slot for each of `anchors`, under the name that it gives.
 * @csspart paragraph - A paragraph.
 * @csspart heading - A heading of any level.
 * @csspart link - A link, or the mark of a footnote.
 * @csspart list - A bulleted or numbered list.
 * @csspart quote - A block quote.
 * @csspart alert - A note, tip or warning, written as a quote that starts with a marker such as `[!NOTE]`.
 * @csspart inline-code - Code within a line.
 * @csspart code-block - The frame of a code block.
 * @csspart code-header - The bar with a code block's language and copy button.
 * @csspart code - The scrolling text of a code block.
 * @csspart copy-button - The button that copies a code block or a table.
 * @csspart table - A table.
 * @csspart image - An image that has been allowed.
 * @csspart image-placeholder - What stands for an image until it is allowed.
 * @csspart math - A formula.
 * @csspart diagram - A drawn Mermaid diagram.
 * @csspart footnotes - The list of footnotes.
 * @csspart notice - The notice above text that is past a limit.
 */
export class GhostMarkdown extends GhostElement {
  static override styles = [baseStyles, textStyles];

  /** The Markdown. It may grow or be replaced. */
  @property({ noAccessor: true })
  get text(): string {
    return this.source;
  }

  set text(text: string) {
    const previous = this.source;
    this.source = text;
    // A token that only lengthens the last text node needs no update.
    const nodes = !this.isUpdatePending && this.renderer?.append(String(text));
    if (nodes) this.draw(nodes);
    else this.requestUpdate('text', previous);
  }

  /** Set while more text may come, so that unfinished syntax at the end is completed or held back. */
  @property({ type: Boolean }) streaming = false;
  /** Any of `highlight`, `math`, `diagrams` and `same-tab`. The default is `highlight math`, and an empty value turns all off. */
  @property({ attribute: 'markdown-features' }) markdownFeatures?: string;
  /** Lets an image load without a click. */
  @property({ attribute: false }) allowImage?: ImagePolicy;
  /** Your own views of fenced blocks, as `code:LANG`. They are drawn in the light DOM. */
  @property({ attribute: false }) renderers?: PartRenderers;
  /** Places in `text` at which to draw slotted content, such as citations. */
  @property({ attribute: false }) anchors?: readonly MarkdownAnchor[];

  private readonly settings: SettingsController = new SettingsController(this, [
    ...CONTENT_SETTINGS,
    'renderers',
    'artifactCards',
  ]);
  private readonly rich = new LazyController(this, lazyRich, ({ richStyles }) => richStyles);
  /** The element that runs a fence's renderer is among the parts' code. */
  private readonly parts = new LazyController(this, lazyParts);
  private source = '';
  private renderer?: MarkdownRenderer;
  /** How many extras have arrived only after a failure. */
  private lateExtras = 0;
  private subscriptions: (() => void)[] = [];
  private container?: HTMLElement;
  private readonly mounted: Mounted[] = [];
  /** Settles when something that the last update waited for has come. */
  private waiting?: Promise<void>;
  private readonly awaited = new WeakMap<Promise<unknown>, Promise<void>>();

  /** A server's markup has the rich syntax drawn, so it stays until the code for that is here. */
  protected override get hasData(): boolean {
    return !!this.text && (!MAY_BE_RICH.test(this.text) || this.rich.isSettled());
  }

  override connectedCallback(): void {
    super.connectedCallback();
    this.subscriptions = lazyExtras.map((extra) => extra.subscribe(this.redrawForLateExtra));
    this.redrawForLateExtra();
    loadWhenIdle(lazyRich);
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    for (const unsubscribe of this.subscriptions) unsubscribe();
  }

  /** The renderer keeps what it drew as source while an extra had failed, so it is replaced when that extra arrives. */
  private readonly redrawForLateExtra = (): void => {
    const count = lazyExtras.filter((extra) => extra.value && extra.failures).length;
    if (count === this.lateExtras) return;
    this.lateExtras = count;
    this.renderer = undefined;
    this.requestUpdate();
  };

  override render(): unknown {
    // One expression, so that a browser's bundle drops the serializer.
    return isServer
      ? [
          MAY_BE_RICH.test(this.text) ? this.rich.render(() => nothing) : nothing,
          unsafeHTML(serialize(h('div', { class: 'root' }, this.describe()))),
        ]
      : noChange;
  }

  protected override update(changed: PropertyValues): void {
    super.update(changed);
    this.draw(this.describe());
    this.redrawWhenReady();
  }

  private draw(nodes: readonly ViewNode[]): void {
    const root = this.renderRoot as ShadowRoot;
    const container = (this.container ??= this.createContainer(root));
    const change = () => patch(container, this.mounted, nodes);
    if (lazyRich.value) lazyRich.value.keepSelection(root, change);
    else change();
  }

  /** `updateComplete` also waits for highlighting, formulas and diagrams. */
  protected override async getUpdateComplete(): Promise<boolean> {
    let result = await super.getUpdateComplete();
    while (this.waiting) {
      await this.waiting;
      result = await super.getUpdateComplete();
    }
    return result;
  }

  private describe(): ViewNode[] {
    const { streaming, localizer } = this;
    const { markdownFeatures = DEFAULT_FEATURES, allowImage, renderers, artifactCards } = this.settings.value;
    const text = String(this.text ?? '');
    const needsRich = lazyRich.value || streaming || this.anchors?.length || MAY_BE_RICH.test(text);
    const syntax = needsRich ? this.rich.use()?.richSyntax : undefined;
    const codeViews = Object.keys({ ...renderers, ...artifactCards?.fences }).filter((name) =>
      name.startsWith('code:'),
    );
    if (codeViews.length) this.parts.use();
    const features = [markdownFeatures, ...codeViews].join(' ');
    if (this.renderer?.features !== features || this.renderer.context.rich !== syntax)
      this.renderer = new MarkdownRenderer(features, syntax);
    return this.renderer.render(text, this.anchors ?? [], { streaming, allowImage, localizer });
  }

  private createContainer(root: ShadowRoot): HTMLElement {
    const container = document.createElement('div');
    container.className = 'root';
    container.addEventListener('click', (event) => this.handleClick(event));
    root.append(container);
    return container;
  }

  private redrawWhenReady(): void {
    const redraws = [...this.renderer!.context.memo.waits].map((wait) => {
      if (!this.awaited.has(wait))
        this.awaited.set(
          wait,
          wait.then(() => this.requestUpdate()),
        );
      return this.awaited.get(wait)!;
    });
    this.waiting = redraws.length ? Promise.race(redraws) : undefined;
  }

  private handleClick(event: MouseEvent): void {
    const link = (event.target as Element).closest<HTMLAnchorElement>('a[rel]');
    // With a modifier, the reader has asked the browser for a new tab, a window or a download.
    const isPlain = !(event.ctrlKey || event.metaKey || event.shiftKey || event.altKey);
    if (isPlain && this.container!.contains(link) && !emit(this, 'ghost-link', { href: link!.href }))
      event.preventDefault();
    lazyRich.value?.handleControlClick(event, (url) => {
      this.renderer!.context.revealImage(url);
      this.requestUpdate();
      this.performUpdate();
    });
  }
}
