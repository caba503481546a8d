// A signal that is given new state for each chunk.
import '@angular/compiler';
import '@ghost-ui/core';
import { runInInjectionContext, signal } from '@angular/core';
import { createApplication } from '@angular/platform-browser';
import { injectChatStore } from '@ghost-ui/core/angular';
import { changeByCopy, createChat, input, toMessages } from '../lib/ghost-state.js';

const { injector } = await createApplication();
const state = signal(input([], 'ready'));

export function mount(container, history) {
  state.set(input(toMessages(history), 'ready'));
  container.append(createChat(runInInjectionContext(injector, () => injectChatStore(state))));
}
export const { begin, push, end } = changeByCopy((change) => state.update(change));
