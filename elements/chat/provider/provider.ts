import { ContextProvider } from '@lit/context';
import { css, html, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { createEmitter } from '../../../runtime/emitter.js';
import type { ChatRuntimeSnapshot, ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';

/**
 * Gives a runtime to the elements inside it.
 *
 * @slot - The elements that use the runtime.
 */
export class GhostProvider extends GhostElement {
  static override styles = css`
    :host {
      display: contents;
    }
  `;

  /** The store to provide. */
  @property({ attribute: false }) store?: ChatRuntimeStore;
  /** A snapshot to provide when there is no `store`. */
  @property({ attribute: false }) value?: ChatRuntimeSnapshot;

  private readonly provider = new ContextProvider(this, { context: chatRuntimeContext });
  private readonly changes = createEmitter();
  private latest?: ChatRuntimeSnapshot;
  /** Stays the same as `value` changes, so that consumers select from it like from any store. */
  private readonly valueStore: ChatRuntimeStore = {
    getSnapshot: () => this.latest!,
    getServerSnapshot: () => this.latest!,
    subscribe: this.changes.subscribe,
  };

  protected override willUpdate(changed: PropertyValues<this>): void {
    this.latest = this.value ?? this.latest;
    this.provider.setValue(this.store ?? (this.value && this.valueStore));
    if (changed.has('value')) this.changes.emit();
  }

  override render() {
    return html`<slot></slot>`;
  }
}
