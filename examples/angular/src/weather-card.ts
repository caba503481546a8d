import { Component, computed, inject, Injectable, input, signal } from '@angular/core';
import type { ToolPart } from '@ghost-ui/core/chat-model';

@Injectable()
export class Settings {
  readonly unit = signal('°C');
}

@Component({
  selector: 'app-weather-card',
  template: `
    <div class="weather">
      <strong>{{ unit() === '°C' ? weather().celsius : weather().celsius * 1.8 + 32 }}{{ unit() }}</strong>
      <span>{{ weather().sky }} in {{ weather().city }}</span>
      <button [attr.aria-pressed]="pinned()" (click)="pinned.set(!pinned())">Pin</button>
    </div>
  `,
})
export class WeatherCard {
  readonly part = input.required<ToolPart>();
  readonly weather = computed(() => this.part().output as { city: string; celsius: number; sky: string });
  readonly unit = inject(Settings).unit;
  readonly pinned = signal(false);
}
