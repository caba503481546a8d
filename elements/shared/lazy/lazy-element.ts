import { adoptStyles, html, isServer, type CSSResultArray } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { button } from '../base/controls.js';
import { emit } from '../base/events.js';
import { GhostElement } from '../base/ghost-element.js';
import { notice, noticeStyles } from '../base/notice.js';
import { baseStyles, buttonStyles } from '../theme/base.js';
import type { LazyView, LazyViewClass } from './view.js';

/** By tag. With its class at hand, a view is made in its element's first update. */
const viewClasses = new Map<string, unknown>();

/** Hands a tag the view that it would otherwise fetch. */
export function provideView(tag: keyof HTMLElementTagNameMap, ViewClass: LazyViewClass<never, LazyView>): void {
  viewClasses.set(tag, ViewClass);
}

/** An element that fetches its view on first need. `updateComplete` waits for that. */
export class LazyElement<View extends LazyView> extends GhostElement {
  static override styles: CSSResultArray = [baseStyles, buttonStyles, noticeStyles];

  protected view?: View;
  private loading?: Promise<void>;
  private loadFailed = false;

  protected importView?(): Promise<LazyViewClass<never, View>>;

  /** Resolves once `view` is set or the load has failed. After a failure, the next call tries again. */
  protected loadView(): Promise<void> {
    return (this.loading ??= this.fetchView());
  }

  private async fetchView(): Promise<void> {
    try {
      if (!viewClasses.has(this.localName)) viewClasses.set(this.localName, await this.importView!());
      // The first update makes the shadow root.
      if (!this.hasUpdated) await super.getUpdateComplete();
      this.createView();
    } catch (error) {
      this.loading = undefined;
      emit(this, 'ghost-error', { error });
    }
    this.loadFailed = !this.view;
    this.requestUpdate();
  }

  private createView(): void {
    const ViewClass = viewClasses.get(this.localName) as LazyViewClass<this, View> | undefined;
    if (this.view || !ViewClass) return;
    this.view = new ViewClass(this, this.localizer);
    const { elementStyles } = this.constructor as typeof LazyElement;
    if (isServer) return;
    adoptStyles(this.renderRoot as ShadowRoot, [...elementStyles, ...this.view.styles]);
    this.view.hostUpdate?.();
  }

  /** Call from `render`, where the view belongs. Starts the load, and shows `placeholder` until it is done. */
  protected renderView(draw: (view: View) => unknown, placeholder?: unknown): unknown {
    this.createView();
    if (isServer && this.view) return [unsafeHTML(`<style>${this.view.styles.join('')}</style>`), draw(this.view)];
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
