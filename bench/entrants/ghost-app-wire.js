// <ghost-ai-sdk> with <ghost-app>, which keeps its threads in IndexedDB.
import '@ghost-ui/core/elements/app';
import { CHAT, createChat } from '../lib/ghost-state.js';
import { mount as mountTag } from './ghost-wire.js';

export const mount = (container, history, route) =>
  mountTag(container, history, { ...route, persist: 'race', view: createChat(undefined, CHAT, 'ghost-app') });
