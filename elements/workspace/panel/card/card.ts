import { html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import type { Emitter } from '../../../../runtime/emitter.js';
import { shallowEqual } from '../../../../runtime/equal.js';
import { cardStyles } from '../../../parts/file/card-styles.js';
import { joinDetails } from '../../../parts/file/describe.js';
import { nameStyles } from '../../../parts/file/name-styles.js';
import { GhostElement } from '../../../shared/base/ghost-element.js';
import { baseStyles } from '../../../shared/theme/base.js';
import { CHEVRON, icon } from '../../../shared/theme/icons.js';
import { describe } from '../describe.js';
import type { ArtifactList, Version } from '../list/artifact-list.js';
import type { ArtifactRules } from '../rules.js';
import { styles } from './styles.js';

/** What cards need of the panel. */
export interface CardSource {
  readonly rules: ArtifactRules;
  readonly list: ArtifactList;
  readonly cardChanges: Emitter;
  readonly isShown: (version: Version) => boolean;
  /** `opener` gets the focus back when the panel closes. */
  readonly open: (version: Version, opener: HTMLElement) => void;
}

/** Stands for one version of an artifact in the transcript, and opens it. */
export class GhostArtifactCard extends GhostElement {
  static override styles = [baseStyles, cardStyles, nameStyles, styles];

  @property({ attribute: false }) source!: CardSource;
  /** Picks this card's version from the list. */
  @property({ attribute: false }) isOwn!: (version: Version) => boolean;

  private drawn?: object;
  private unsubscribe?: () => void;

  override connectedCallback(): void {
    super.connectedCallback();
    this.requestUpdate();
  }

  override disconnectedCallback(): void {
    super.disconnectedCallback();
    this.unsubscribe?.();
  }

  protected override updated(): void {
    this.hidden = !this.drawn;
    this.unsubscribe?.();
    if (!this.isConnected) return;
    this.unsubscribe = this.source.cardChanges.subscribe(() => {
      if (!shallowEqual(this.drawn, this.read())) this.requestUpdate();
    });
  }

  private read() {
    const { list, isShown } = this.source;
    const version = list.versions.findLast(this.isOwn);
    if (!version) return undefined;
    const versions = list.versionsOf(version);
    const number = versions.length > 1 && this.t('artifactVersion', { number: versions.indexOf(version) + 1 });
    return { ...describe(version, this.localizer), number, isShown: isShown(version) };
  }

  private handleClick(event: Event): void {
    const version = this.source.list.versions.findLast(this.isOwn);
    if (version) this.source.open(version, event.currentTarget as HTMLElement);
  }

  override render(): unknown {
    const card = (this.drawn = this.read());
    if (!card) return nothing;
    return html`
      <button type="button" part="artifact" class="card" aria-expanded=${card.isShown} @click=${this.handleClick}>
        <span class="badge">${icon(card.icon)}</span>
        <span class="words">
          <bdi class="name">${card.title}</bdi>
          <span class="detail">${joinDetails([card.kind, card.number, card.state])}</span>
        </span>
        ${icon(CHEVRON, 'chevron')}
      </button>
    `;
  }
}
