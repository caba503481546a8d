import { adoptStyles, isServer, nothing, type CSSResult, type ReactiveController } from 'lit';
import { unsafeHTML } from 'lit/directives/unsafe-html.js';
import { emit } from '../base/events.js';
import type { GhostElement } from '../base/ghost-element.js';
import { button } from '../templates/button.js';
import { notice } from '../templates/notice.js';
import type { Lazy } from './lazy.js';

/** Lets an element draw with a lazy module. It updates the element when the module arrives, and shows a failure with Retry. */
export class LazyController<Module> implements ReactiveController {
  private isWanted = false;
  private hasFailed = false;
  private hasStyles = false;
  private unsubscribe?: () => void;

  /** `stylesOf` picks the styles that the module's templates need in the element's shadow root. */
  constructor(
    private readonly host: GhostElement,
    private readonly module: Lazy<Module>,
    private readonly stylesOf?: (module: Module) => readonly CSSResult[],
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    if (!this.isWanted) return;
    this.load();
    this.host.requestUpdate();
  }

  hostDisconnected(): void {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
  }

  /** The module, or `undefined` until it has arrived. The first call starts the load. */
  use(): Module | undefined {
    const { value } = this.module;
    if (isServer) return value;
    if (value) this.adoptStyles(value);
    else if (!this.isWanted) this.load();
    return value;
  }

  /** Starts the load, and tells whether it has ended, either way. */
  isSettled(): boolean {
    if (!this.module.value && !this.isWanted) this.load();
    return !!this.module.value || this.hasFailed;
  }

  /** Draws with the module. Until that has arrived it draws `placeholder`, with a notice if the load failed. */
  render(draw: (module: Module) => unknown, placeholder: unknown = nothing): unknown {
    const module = this.use();
    if (!module) return [placeholder, this.hasFailed ? this.renderFailure() : nothing];
    if (!isServer || !this.stylesOf) return draw(module);
    return [unsafeHTML(`<style>${this.stylesOf(module).join('')}</style>`), draw(module)];
  }

  private renderFailure() {
    const { localizer } = this.host;
    const actions = button({ label: localizer.text('retry'), onClick: () => this.load() });
    return notice({ text: localizer.text('loadFailed'), alert: true, actions });
  }

  private load(): void {
    this.isWanted = true;
    if (this.host.isConnected) this.unsubscribe ??= this.module.subscribe(this.handleAttempt);
    this.host.loading = this.module.load();
  }

  private readonly handleAttempt = (): void => {
    const { failed, error } = this.module;
    if (failed && !this.hasFailed) emit(this.host, 'ghost-error', { error });
    this.hasFailed = failed;
    this.host.requestUpdate();
  };

  private adoptStyles(module: Module): void {
    if (this.hasStyles || !this.stylesOf) return;
    const root = this.host.shadowRoot!;
    adoptStyles(root, [...root.adoptedStyleSheets, ...this.stylesOf(module)]);
    this.hasStyles = true;
  }
}
