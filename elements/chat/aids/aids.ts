import { nothing } from 'lit';
import { aidStrings } from '../../shared/i18n/aid-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import { watchLongPastes } from '../attachments/long-paste.js';
import type { Dictation } from '../dictation/dictation.js';
import type { Mentions } from '../mentions/mentions.js';
import { QuoteOffer } from '../quote/offer.js';
import { Recall } from '../recall/recall.js';
import { CaretKeeper } from './caret.js';
import type { AidContext } from './context.js';

addEnglish(aidStrings);

const lazyMentions = lazy(() => import('../mentions/mentions.js'), 'Mentions');
const lazyDictation = lazy(() => import('../dictation/dictation.js'), 'Dictation');

/**
 * All that helps to write a message and is not needed to send one: recall, long pastes, quotes, mentions and dictation.
 * The last two are fetched only for a composer that uses them.
 */
export class WritingAids {
  private readonly recall: Recall;
  private readonly quote: QuoteOffer;
  private readonly mentionsModule;
  private readonly dictationModule;
  private mentions?: Mentions;
  private dictation?: Dictation;

  constructor(private readonly context: AidContext) {
    const { host } = context;
    this.recall = new Recall(context);
    this.quote = new QuoteOffer(context);
    this.mentionsModule = new LazyController(host, lazyMentions, ({ styles }) => styles);
    this.dictationModule = new LazyController(host, lazyDictation, ({ styles }) => styles);
    new CaretKeeper(context);
    watchLongPastes(context);
    if (this.usesMentions || this.usesDictation) host.requestUpdate();
  }

  private get usesMentions(): boolean {
    return !!this.context.host.triggers || this.context.draft().mentions.length > 0;
  }

  private get usesDictation(): boolean {
    const { dictation, transcribe } = this.context.host;
    return !!dictation || !!transcribe;
  }

  /** Returns `true` if an aid has used the key. */
  handleKeydown(event: KeyboardEvent): boolean {
    return this.mentions?.menu.handleKeydown(event) || this.recall.handleKeydown(event);
  }

  private renderMenu(): unknown {
    const { context } = this;
    if (!this.mentions && !this.usesMentions) return nothing;
    return this.mentionsModule.render(({ Mentions }) => (this.mentions ??= new Mentions(context)).menu.render());
  }

  private renderDictationNotice(): unknown {
    const { context } = this;
    if (!this.dictation && !this.usesDictation) return nothing;
    return this.dictationModule.render(({ Dictation }) => (this.dictation ??= new Dictation(context)).renderNotice());
  }

  /** What stands before the composer's card: notices, and what floats. */
  render(): unknown {
    return [this.quote.render(), this.renderMenu(), this.renderDictationNotice()];
  }

  /** What stands before Send. Call it after `render`. */
  renderControls(): unknown {
    return this.dictation?.renderControls();
  }
}
