import '../../../elements/controls/select/define.js';
import '../../../elements/controls/switch/define.js';
import type { Exhibit, State } from '../state.js';
import { message, question, text } from './samples.js';

const store = { messages: [question] };
const queueing: Omit<State, 'name' | 'shows'> = {
  store,
  script: [['write', 'Take the train. It is']],
  calls: [
    ['send', 'And how much is a ticket?'],
    ['send', 'Then find me a hotel near the station in Porto, with a room that looks out on the river.'],
  ],
};

export const queueStates: State[] = [
  { ...queueing, name: 'Queued messages', shows: '.queued + .queued' },
  {
    ...queueing,
    name: 'Editing a queued message',
    shows: '.queued-editor',
    clicks: ['.queued .edit'],
    interrupts: true,
  },
  { ...queueing, name: 'The queue after a stop', shows: '[part=send]', clicks: ['[part=stop]'] },
];

const suggested = { type: 'data', name: 'follow-ups', data: ['How much is a ticket?', 'Which station?'] } as const;

export const followUpStates: State[] = [
  {
    name: 'Follow-ups',
    box: 'short',
    shows: '[part=suggestion]',
    store: { messages: [question, message('m2', 'assistant', [text('Take the train.'), suggested])] },
  },
];

const select: Exhibit = {
  tag: 'ghost-select',
  title: 'Select',
  summary: 'A picker for the composer or for any form.',
  states: [
    { name: 'Model picker', shows: '[part=control]', attributes: { label: 'Model' }, options: ['Fast', 'Thorough'] },
    { name: 'Disabled', shows: ':disabled', attributes: { label: 'Model', disabled: '' }, options: ['Fast'] },
  ],
};

const toggle: Exhibit = {
  tag: 'ghost-switch',
  title: 'Switch',
  summary: 'A setting that is on or off.',
  states: [
    { name: 'Off', shows: 'input', text: 'Search' },
    { name: 'On', shows: ':checked', text: 'Search', attributes: { checked: '' } },
  ],
};

export const composing = [select, toggle];
