import type { CSSResult, LitElement } from 'lit';
import { isRecord } from '../../../runtime/equal.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import { faultOf } from '../base/check-part.js';
import { notice } from '../base/notice.js';
import type { Localizer } from '../i18n/localizer.js';
import { addEnglish } from '../i18n/registry.js';
import { viewEnglish } from '../i18n/view-strings.js';

addEnglish(viewEnglish);

/** The heavy part of an element, which loads on first need. It draws into the element's own shadow root. */
export interface LazyView {
  readonly styles: readonly CSSResult[];
  /** For a view that is a controller. It is also called when the view is made, which may be in the middle of an update. */
  hostUpdate?(): void;
}

export type LazyViewClass<Host, View> = new (host: Host, localizer: Localizer) => View;

/** Every view extends this, which also brings the strings that only views use. */
export abstract class BaseView<Host> implements LazyView {
  abstract readonly styles: readonly CSSResult[];

  constructor(
    protected readonly host: Host & LitElement,
    protected readonly localizer: Localizer,
  ) {}

  /** Draws a part that its element was given directly, or says what is wrong with it. */
  checked(type: ChatPart['type'], part: object, draw: () => unknown): unknown {
    const cause = faultOf((isRecord(part) ? { ...part, type } : part) as ChatPart);
    return cause ? notice({ text: this.t('unreadable', { cause }) }) : draw();
  }

  protected t(...request: Parameters<Localizer['text']>): string {
    return this.localizer.text(...request);
  }
}
