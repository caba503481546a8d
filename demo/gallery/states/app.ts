import '../../../elements/workspace/app/define.js';
import type { ThreadList, Threads, ThreadSummary } from '../../../runtime/threads/model.js';
import { createScriptedStore } from '../../../src/testing/scripted-store.js';
import type { Exhibit } from '../state.js';
import { panelStates } from './panel.js';
import { message, question } from './samples.js';
import { notSaved } from './stored.js';

const DAY_MS = 86_400_000;
const messages = [question, message('m2', 'assistant', 'Take the train. It is under three hours.')];

function row(id: string, title: string, daysAgo: number, more?: Partial<ThreadSummary>): ThreadSummary {
  return { id, title, pinned: false, updatedAt: Date.now() - daysAgo * DAY_MS, ...more };
}

const rows = [
  row('t1', 'Packing list', 20, { pinned: true }),
  row('t2', 'Lisbon to Porto', 0),
  row('t3', 'What to see in Coimbra on a rainy Sunday afternoon', 0, { activity: 'running' }),
  row('t4', 'Book the hotel', 1, { activity: 'waiting' }),
  row('t5', 'Phrases to learn', 3, { activity: 'unread' }),
];

/** A set that never changes, so that a card stays in its state. Each command fails as it would offline. */
function stillThreads(list: Partial<ThreadList> = {}): Threads & { madeBy: string } {
  const store = createScriptedStore({ messages });
  const snapshot = {
    list: { items: rows, query: '', loading: false, hasMore: false, ...list },
    open: { id: 't2', store, summary: rows[1], loading: false, ratings: new Map() },
    supports: { search: true, rename: true, pin: true, remove: true, rate: false },
  };
  const fail = () => Promise.reject(Object.assign(new Error('The browser is offline.'), { code: 'offline' }));
  return {
    madeBy: 'document.querySelector("ghost-ai-sdk").threads',
    getSnapshot: () => snapshot,
    getServerSnapshot: () => snapshot,
    subscribe: () => () => {},
    newThread() {},
    ...{ open: fail, search: fail, loadMore: fail, readMessages: fail, locate: fail },
    ...{ rename: fail, pin: fail, remove: fail, rate: fail },
  };
}

const found = [
  row('t2', 'Lisbon to Porto', 0, { excerpt: 'Take the train. It is under three hours.' }),
  row('t6', 'Train or coach?', 3),
];
const offline = { code: 'offline', message: 'The browser is offline.' };
const list = (state?: Partial<ThreadList>) =>
  ({ box: 'sidebar', properties: { threads: stillThreads(state) } }) as const;

export const app: Exhibit = {
  tag: 'ghost-app',
  title: 'App',
  summary: 'A chat with a sidebar of threads. In a narrow box the sidebar is a drawer.',
  states: [
    { name: 'Open thread', box: 'page', shows: '[part=paragraph]', properties: { threads: stillThreads() } },
    {
      name: 'A comment on a rating',
      box: 'page',
      shows: '.comment',
      attributes: { collapsed: '', feedback: '' },
      properties: { threads: stillThreads() },
      clicks: ['[part=down]'],
      interrupts: true,
    },
    notSaved,
    ...panelStates,
  ],
};

/** The states of a thread list that is bound to a set. */
export const boundListStates: Exhibit['states'] = [
  { ...list(), name: 'Groups and marks', shows: '.mark' },
  { ...list(), name: 'Menu', shows: '[role=menu]', clicks: ['li .button'], interrupts: true },
  {
    ...list(),
    name: 'A failed action',
    shows: '.notice',
    clicks: ['li .button', '[role=menuitem]:nth-of-type(2)'],
    interrupts: true,
  },
  { ...list({ items: found, query: 'train' }), name: 'Found in the text', shows: '.excerpt' },
  { ...list({ items: [], loading: true }), name: 'Loading', shows: '.loading' },
  { ...list({ items: rows.slice(0, 2), hasMore: true, error: offline }), name: 'A failed page', shows: '.notice' },
];
