import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { CustomViews } from '../../parts/message-parts/custom-views.js';
import type { CodeContext } from '../../parts/message-parts/renderer.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { SettingsController } from '../../shared/controllers/settings.js';

/**
 * A fenced block whose language has a renderer, or may be an artifact. Its content is the default view, which shows until this element is
 * defined, and when the renderer declines or throws.
 */
export class GhostCodeView extends GhostElement {
  static override styles = [];

  @property() code = '';
  @property() language = '';
  @property() info = '';
  @property({ type: Boolean }) streaming = false;

  private readonly settings: SettingsController = new SettingsController(this, ['renderers', 'artifactCards']);
  private readonly views = new CustomViews<CodeContext>(this);

  override render(): unknown {
    const { code, language, info, streaming } = this;
    const { renderers, artifactCards } = this.settings.value;
    const card = artifactCards?.forFence(this);
    const renderer = card ? undefined : renderers?.[`code:${language}`];
    const outcome = this.views.draw(`code:${language}`, [renderer], { code, language, info, streaming });
    this.hidden = outcome === null;
    return card ?? html`<slot name=${outcome && 'slot' in outcome ? outcome.slot : ''}></slot>`;
  }
}
