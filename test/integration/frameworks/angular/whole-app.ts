import { Component, ElementRef, signal, viewChild } from '@angular/core';
import type { PartRenderers } from '@ghost-ui/core';
import { GHOST_TAGS, injectChatSnapshot, injectRenderer } from '@ghost-ui/core/angular';
import '@ghost-ui/core/connect/ai-sdk';
import '@ghost-ui/core/elements/app';
import { Settings, WeatherCard } from '../weather-card';

@Component({
  selector: 'app-root',
  imports: [GHOST_TAGS],
  providers: [Settings],
  template: `
    <ghost-ai-sdk #connection src="/api/chat" persist="user-42">
      <ghost-app
        route="?chat"
        feedback
        [suggestions]="['Plan my weekend']"
        [renderers]="renderers"
        (ghost-thread-pin)="heard.set('Pinned: ' + $event.detail.pinned)"
        (ghost-feedback)="heard.set('Rated: ' + $event.detail.value)"
      >
        <output slot="toolbar">{{ heard() }}</output>
        <span slot="toolbar">Chats: {{ threads().list.items.length }}</span>
      </ghost-app>
    </ghost-ai-sdk>
  `,
})
export class WholeApp {
  readonly heard = signal('');

  private readonly connection = viewChild.required<ElementRef<HTMLElementTagNameMap['ghost-ai-sdk']>>('connection');
  readonly threads = injectChatSnapshot(() => this.connection().nativeElement.threads);

  private readonly renderer = injectRenderer();
  readonly renderers: PartRenderers = {
    'tool:weather': ({ part }) => (part.state === 'output' ? this.renderer(WeatherCard) : undefined),
  };
}
