import { ContextEvent, ContextProvider, type Context } from '@lit/context';
import { isServer, type ReactiveController, type ReactiveControllerHost } from 'lit';
import { isGhostElement, type GhostElement } from '../base/ghost-element.js';
import { hostOf } from '../base/tree.js';

export interface ContextValueOptions {
  /** The default updates the host. */
  readonly onChange?: () => void;
  /** Whether to ask for the value where the host is now. The default is to ask. */
  readonly shouldAsk?: () => boolean;
}

/** The value of a context. Unlike Lit's `ContextConsumer`, it works on a server, and forgets a provider that it has left. */
export class ContextValue<Value> implements ReactiveController {
  private provided?: Value;
  private leaveProvider?: () => void;

  constructor(
    private readonly host: ReactiveControllerHost & HTMLElement,
    private readonly context: Context<unknown, Value>,
    private readonly options: ContextValueOptions = {},
  ) {
    host.addController(this);
  }

  get value(): Value | undefined {
    // A server never connects an element, so the value is asked for when it is read, with no subscription.
    if (isServer && !this.provided) this.ask((value) => (this.provided = value), false);
    return this.provided;
  }

  hostConnected(): void {
    if (!isServer) this.ask(this.receive, true);
  }

  hostDisconnected(): void {
    this.leaveProvider?.();
    this.provided = this.leaveProvider = undefined;
  }

  private ask(callback: (value: Value) => void, subscribe: boolean): void {
    const { host, context, options } = this;
    if (options.shouldAsk?.() ?? true) host.dispatchEvent(new ContextEvent(context, host, callback, subscribe));
  }

  private readonly receive = (value: Value, leave?: () => void): void => {
    if (leave !== this.leaveProvider) this.leaveProvider?.();
    this.leaveProvider = leave;
    this.provided = value;
    if (this.options.onChange) this.options.onChange();
    else this.host.requestUpdate();
  };
}

/**
 * A provider that exists before anything that it draws. It has no earlier consumers to take over, so it does not
 * announce itself. An announcement makes every row of a thread ask again.
 */
class SilentProvider<Value> extends ContextProvider<Context<unknown, Value>> {
  override hostConnected(): void {}
}

/**
 * A value that runs down the kit's own elements. Each takes it by context from the element that drew it, derives its own
 * from that, and provides the result to the elements that it draws. An element that the page placed starts afresh.
 */
export class InheritedValue<Value> implements ReactiveController {
  private readonly outer: ContextValue<Value>;
  private readonly provider: SilentProvider<Value>;
  private hasServerValue = false;

  /** `derive` returns `previous` while nothing has changed, which spares the elements below an update. */
  constructor(
    private readonly host: GhostElement,
    context: Context<unknown, Value>,
    private readonly derive: (outer: Value | undefined, previous: Value | undefined) => Value,
  ) {
    this.outer = new ContextValue(host, context, {
      onChange: () => this.updateIfChanged(),
      shouldAsk: () => isGhostElement(hostOf(host)),
    });
    // A server calls no `hostUpdate`, so this listener gives the provider its value just before the provider answers.
    if (isServer) host.addEventListener('context-request', () => this.refreshOnServer());
    this.provider = new SilentProvider(host, { context });
    host.addController(this);
  }

  /** The value as of the host's last update. */
  get value(): Value {
    if (isServer) this.refreshOnServer();
    else if (!this.provider.value) this.refresh();
    return this.provider.value;
  }

  hostUpdate(): void {
    // An element that has been removed keeps what it had, so that it can never write to its successor's view state.
    if (this.host.isConnected || !isGhostElement(this.host.drawnBy)) this.refresh();
  }

  private refresh(): void {
    this.provider.setValue(this.derive(this.outer.value, this.provider.value));
  }

  private refreshOnServer(): void {
    if (this.hasServerValue) return;
    this.hasServerValue = true;
    this.refresh();
  }

  private updateIfChanged(): void {
    const { value } = this.provider;
    if (value && this.derive(this.outer.value, value) !== value) this.host.requestUpdate();
  }
}
