import { Component, signal } from '@angular/core';
import '@ghost-ui/core';
import { GHOST_TAGS } from '@ghost-ui/core/angular';

@Component({
  selector: 'app-root',
  imports: [GHOST_TAGS],
  template: `
    <ghost-button disabled label="Plain">A</ghost-button>
    <ghost-button [disabled]="clicks() > 0" [label]="'Clicks: ' + clicks()" (click)="clicks.set(1)">B</ghost-button>
  `,
})
export class Inputs {
  readonly clicks = signal(0);
}
