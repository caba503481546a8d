import { Component } from '@angular/core';
import type { GhostEvent } from '@ghost-ui/core';
import { GHOST_TAGS } from '@ghost-ui/core/angular';

@Component({
  imports: [GHOST_TAGS],
  template: `
    <ghost-chat #chat class="wide" autoscroll="anchor" markdown-features="" (ghost-send)="onSend($event)" />
    <ghost-ai-sdk src="/api/chat" thread-id="a">
      <ghost-button slot="tools" disabled (click)="chat.thread?.scrollToEnd()">Off</ghost-button>
    </ghost-ai-sdk>
    <!-- wrong: not a store -->
    <ghost-chat [store]="5" />
    <!-- wrong: not a mode -->
    <ghost-thread autoscroll="sideways" />
    <!-- wrong: the listener of another event -->
    <ghost-chat (ghost-approval)="onSend($event)" />
    <!-- wrong: not in the detail -->
    <ghost-composer (ghost-send)="$event.detail.approved" />
    <!-- wrong: a connection tag -->
    <ghost-ag-ui [src]="5" />
    <!-- wrong: not a property -->
    <ghost-chat [stores]="5" />
  `,
})
export class Wrong {
  onSend(event: GhostEvent<'ghost-send'>) {
    return event.detail.text;
  }
}
