import { Component, computed, DestroyRef, inject, input, signal } from '@angular/core';
import type { PartRenderers } from '@ghost-ui/core';
import { GHOST_TAGS, injectChatStore, injectRenderer } from '@ghost-ui/core/angular';
import type { DataPart } from '@ghost-ui/core/chat-model';
import { counted, counts, createAttachment, createMessages, expose, inputOf, labelOf } from './harness';

@Component({
  selector: 'app-counter',
  template: '<button class="counter" (click)="clicks.set(clicks() + 1)">Counter {{ label() }}: {{ clicks() }}</button>',
})
class Counter {
  readonly part = input.required<DataPart>();
  readonly label = computed(() => labelOf(this.part()));
  readonly clicks = signal(0);

  constructor() {
    counts.components++;
    inject(DestroyRef).onDestroy(() => counts.components--);
  }
}

@Component({ selector: 'app-finished', template: '<p>Finished</p>' })
class Finished {}

@Component({ selector: 'app-sheet', template: '<output>Sheet {{ code() }}</output>' })
class Sheet {
  readonly code = input.required<string>();
}

@Component({
  selector: 'app-root',
  imports: [GHOST_TAGS],
  template: '<main>@if (shown()) {<ghost-chat [store]="store" [renderers]="renderers()" />}</main>',
})
export class LongThread {
  private readonly messages = signal(createMessages(), { equal: () => false });
  private readonly renders = signal(0);
  private readonly renderer = injectRenderer();
  private readonly change = (mutate: (reply: unknown) => void) => {
    mutate(this.messages().at(-1));
    this.messages.set(this.messages());
  };

  readonly store = counted(injectChatStore(() => inputOf(this.messages(), this.change)));
  readonly shown = signal(true);
  readonly renderers = computed((): PartRenderers => {
    this.renders();
    return {
      'data:counter': ({ part }) => this.renderer(labelOf(part) === 'done' ? Finished : Counter),
      'code:csv': this.renderer(Sheet),
    };
  });

  constructor() {
    expose({
      change: this.change,
      publish: () => this.messages.update((messages) => [...messages]),
      rerender: () => this.renders.update((count) => count + 1),
      show: this.shown.set,
      sendFile: () => this.store.getSnapshot().controller.send({ text: '', attachments: [createAttachment()] }),
    });
  }
}
