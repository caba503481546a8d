import type { CSSResult, LitElement } from 'lit';
import type { Localizer } from '../i18n/localizer.js';

/** The heavy part of an element, which loads on first need. It draws into the element's own shadow root. */
export interface LazyView {
  readonly styles: readonly CSSResult[];
}

export type LazyViewClass<Host, View> = new (host: Host, localizer: Localizer) => View;

/** A view that draws from its host's properties. */
export abstract class BaseView<Host> implements LazyView {
  abstract readonly styles: readonly CSSResult[];

  constructor(
    protected readonly host: Host & LitElement,
    protected readonly localizer: Localizer,
  ) {}

  protected t(...request: Parameters<Localizer['text']>): string {
    return this.localizer.text(...request);
  }
}
