import { ContextProvider } from '@lit/context';
import type { ReactiveController, ReactiveElement } from 'lit';
import { ContextValue } from '../controllers/context-value.js';
import { persistContext } from './context.js';

/** Gives the elements inside an element its own `persist` key, or else the key of the element around it. */
export class PersistKey implements ReactiveController {
  private readonly outer: ContextValue<string | undefined>;
  private readonly provider: ContextProvider<typeof persistContext>;

  constructor(private readonly host: ReactiveElement & { readonly persist?: string }) {
    this.outer = new ContextValue(host, persistContext);
    this.provider = new ContextProvider(host, { context: persistContext });
    host.addController(this);
  }

  get value(): string | undefined {
    return this.host.persist || this.outer.value;
  }

  hostUpdate(): void {
    if (this.host.isConnected) this.provider.setValue(this.value);
  }
}
