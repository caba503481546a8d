import { createScriptedStore } from '../../../src/testing/scripted-store.js';
import type { State } from '../state.js';
import { message, question } from './samples.js';

const chat = createScriptedStore({ messages: [question, message('m2', 'assistant', 'Take the train.')] }).getSnapshot();
const storageError = { code: 'storage-full', message: 'IndexedDB: QuotaExceededError' };
const snapshot = { ...chat, controller: { ...chat.controller, storageError } };

/** A thread whose storage is full. */
export const notSaved: State = {
  name: 'Not saved',
  box: 'page',
  shows: '.notice',
  attributes: { collapsed: '' },
  properties: {
    store: {
      madeBy: 'document.querySelector("ghost-ai-sdk").store',
      getSnapshot: () => snapshot,
      subscribe: () => () => {},
    },
  },
};
