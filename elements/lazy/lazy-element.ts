import { adoptStyles, html, isServer, type CSSResult } from 'lit';
import { button } from '../base/controls.js';
import { emit } from '../base/events.js';
import { GhostElement } from '../base/ghost-element.js';
import { notice, noticeStyles } from '../base/notice.js';
import type { Localizer } from '../i18n/localizer.js';
import { baseStyles, buttonStyles } from '../theme/base.js';

/** The heavy part of an element. It draws into the element's own shadow root. */
export interface LazyView {
  readonly styles: readonly CSSResult[];
}

export type LazyViewClass<Host, View> = new (host: Host, localizer: Localizer) => View;

/** By element class. A second element then has its view before the next paint, which a repeated `import()` does not promise. */
const imports = new WeakMap<object, Promise<unknown>>();

/** An element that fetches its view on first need. `updateComplete` waits for that. */
export abstract class LazyElement<View extends LazyView> extends GhostElement {
  static override styles = [baseStyles, buttonStyles, noticeStyles];

  protected view?: View;
  private loading?: Promise<void>;
  private loadFailed = false;

  protected abstract importView(): Promise<LazyViewClass<never, View>>;

  /** Resolves once `view` is set or the load has failed. After a failure, the next call tries again. */
  protected loadView(): Promise<void> {
    return (this.loading ??= this.createView());
  }

  private async createView(): Promise<void> {
    const type = this.constructor as typeof LazyElement;
    try {
      if (!imports.has(type)) imports.set(type, this.importView());
      const ViewClass = (await imports.get(type)) as LazyViewClass<this, View>;
      // The first update makes the shadow root, and must match what a server drew.
      if (!this.hasUpdated) await super.getUpdateComplete();
      this.view = new ViewClass(this, this.localizer);
      adoptStyles(this.renderRoot as ShadowRoot, [...type.elementStyles, ...this.view.styles]);
    } catch (error) {
      imports.delete(type);
      this.loading = undefined;
      emit(this, 'ghost-error', { error });
    }
    this.loadFailed = !this.view;
    this.requestUpdate();
  }

  /** Call from `render`, where the view belongs. Starts the load, and shows `placeholder` until it is done. */
  protected renderView(draw: (view: View) => unknown, placeholder?: unknown): unknown {
    if (this.view) return draw(this.view);
    if (!this.loadFailed) {
      if (!isServer) void this.loadView();
      return placeholder;
    }
    const actions = button({ label: this.t('retry'), onClick: () => void this.loadView() });
    return html`${placeholder}${notice({ text: this.t('loadFailed'), alert: true, actions })}`;
  }

  protected override async getUpdateComplete(): Promise<boolean> {
    await super.getUpdateComplete();
    await this.loading;
    return super.getUpdateComplete();
  }
}
