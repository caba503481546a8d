import type { ReactiveElement } from 'lit';
import { AsyncDirective, directive } from 'lit/async-directive.js';
import { createEmitter, type Emitter } from '../../../runtime/emitter.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { isTokenInMessage } from './is-token.js';

/** One binding of a template, which reads its value again for each token. */
class WatchDirective extends AsyncDirective {
  private tokens?: Emitter;
  private read!: () => unknown;
  private value: unknown;
  private unsubscribe?: () => void;

  render(tokens: Emitter, read: () => unknown): unknown {
    this.tokens = tokens;
    this.read = read;
    if (this.isConnected && !this.unsubscribe) this.reconnected();
    return (this.value = read());
  }

  protected override reconnected(): void {
    this.unsubscribe = this.tokens!.subscribe(() => {
      const value = this.read();
      if (value !== this.value) this.setValue((this.value = value));
    });
  }

  protected override disconnected(): void {
    this.unsubscribe?.();
    this.unsubscribe = undefined;
  }
}

const watchDirective = directive(WatchDirective);

/** Holds an element's `message`. A token goes to the bindings that `watch` for it, and any other change renders the element. */
export class StreamedMessage {
  private message?: ChatMessage;
  private readonly tokens = createEmitter();

  /** While `rendersTokens` returns `true`, a token renders the element like any other change. */
  constructor(
    private readonly host: ReactiveElement,
    private readonly rendersTokens: () => boolean,
  ) {}

  get(): ChatMessage | undefined {
    return this.message;
  }

  set(message: ChatMessage | undefined): void {
    const { host, message: previous } = this;
    this.message = message;
    const hasCurrentBindings = host.hasUpdated && host.isConnected && !host.isUpdatePending;
    if (hasCurrentBindings && !this.rendersTokens() && isTokenInMessage(previous, message)) this.tokens.emit();
    else host.requestUpdate('message', previous);
  }

  /** A binding for the host's template, which follows tokens: `.text=${streamed.watch(() => …)}`. */
  watch(read: () => unknown): unknown {
    return watchDirective(this.tokens, read);
  }
}
