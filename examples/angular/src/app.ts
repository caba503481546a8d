import { Component, DestroyRef, inject, signal } from '@angular/core';
import '@ghost-ui/core';
import type { PartRenderers } from '@ghost-ui/core';
import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { GHOST_TAGS, injectRenderer } from '@ghost-ui/core/angular';
import { Settings, WeatherCard } from './weather-card';

@Component({
  selector: 'app-root',
  imports: [GHOST_TAGS],
  providers: [Settings],
  template: `
    <main>
      <header>
        <nav>
          @for (store of stores; track store) {
            <button [attr.aria-pressed]="store === current()" (click)="current.set(store)">{{ store.chat.id }}</button>
          }
        </nav>
        <button (click)="unit.set(unit() === '°C' ? '°F' : '°C')">{{ unit() }}</button>
        <button (click)="shown.set(!shown())">{{ shown() ? 'Hide' : 'Show' }} chat</button>
      </header>
      @if (shown()) {
        <ghost-chat greeting="Where to?" [store]="current()" [suggestions]="['Plan my weekend']" [renderers]="renderers" />
      }
    </main>
  `,
})
export class App {
  readonly stores = ['Lisbon', 'Oslo'].map((threadId) => createAiSdkRuntime({ url: '/api/chat', threadId }));
  readonly current = signal(this.stores[0]);
  readonly shown = signal(true);
  readonly unit = inject(Settings).unit;

  private readonly renderer = injectRenderer();
  readonly renderers: PartRenderers = {
    'tool:weather': ({ part }) => (part.state === 'output' ? this.renderer(WeatherCard) : undefined),
  };

  constructor() {
    inject(DestroyRef).onDestroy(() => this.stores.forEach((store) => store.dispose()));
  }
}
