import { Component, signal } from '@angular/core';
import '@ghost-ui/core';
import { GHOST_TAGS, injectChatSnapshot, injectChatStore } from '@ghost-ui/core/angular';
import type { ChatMessage, ChatStatus } from '@ghost-ui/core/chat-model';
import { answer } from './answer';

@Component({
  selector: 'app-root',
  imports: [GHOST_TAGS],
  template: `
    <p>{{ snapshot().messages.length }} messages</p>
    <ghost-chat [store]="store" style="height: 30rem" />
  `,
})
export class OwnState {
  private readonly messages = signal<ChatMessage[]>([]);
  private readonly status = signal<ChatStatus>('ready');

  readonly store = injectChatStore(() => ({
    identity: { threadId: 'echo', revision: 0 },
    messages: this.messages(),
    controller: { status: this.status(), send: ({ text }) => this.send(text) },
  }));
  readonly snapshot = injectChatSnapshot(this.store);

  private async send(text: string) {
    const reply = { type: 'text' as const, text: '' };
    this.messages.update((messages) => [
      ...messages,
      { id: `q${messages.length}`, actor: 'user', parts: [{ type: 'text', text }] },
      { id: `a${messages.length}`, actor: 'assistant', parts: [reply] },
    ]);
    this.status.set('streaming');
    for await (const word of answer(text)) {
      reply.text += word;
      this.messages.update((messages) => [...messages]);
    }
    this.status.set('ready');
  }
}
