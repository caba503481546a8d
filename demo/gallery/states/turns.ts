import type { State } from '../state.js';
import { message, picture, question, text, tool } from './samples.js';

const available = { support: 'supported', available: true };
const answer = '**Take the train.** It runs from centre to centre in under three hours.';
const later = [
  message('m3', 'user', 'And to Faro?'),
  message('m4', 'assistant', 'There is a direct train to Faro too.'),
];
const booked = tool('book_tickets', 'output', { output: 'Booked', approval: { id: 'a1', state: 'approved' } });

/** States of `<ghost-chat>`: how a run ends, and what is asked before a turn is lost. */
export const chatTurns: State[] = [
  {
    name: 'Server error',
    box: 'short',
    shows: '[part=notice] details[open]',
    store: { messages: [question] },
    script: [['fail', { code: 'http-503', message: 'The server failed (HTTP 503): upstream connect error' }]],
    clicks: ['[part=notice] summary'],
  },
  {
    name: 'Someone is typing',
    box: 'short',
    shows: '[part=status]',
    store: { messages: [question] },
    script: [['setTyping', { name: 'Travel desk' }]],
  },
  {
    name: 'Asking before a retry',
    box: 'tall',
    shows: '[part=confirm]',
    store: {
      messages: [question, message('m2', 'assistant', [booked, text(answer)]), ...later],
      availability: { versions: false },
    },
    clicks: ['.assistant [part=action]'],
    interrupts: true,
  },
];

const ended = (name: string, ending: string, content: string): State => ({
  name,
  shows: '[part=notes]',
  properties: { message: message('m2', 'assistant', content, { ending }) },
});

/** States of `<ghost-message>`: versions, endings and the editor's files. */
export const messageTurns: State[] = [
  {
    name: 'Versions',
    shows: '[part=position]',
    attributes: { latest: '' },
    properties: {
      message: message('m2', 'assistant', answer, { versions: { index: 1, count: 3 } }),
      capabilities: { retry: { ...available, target: 'latest' }, versions: available },
    },
  },
  ended('At the length limit', 'length', 'Take the train. It runs from centre to'),
  ended('Filtered', 'filtered', ''),
  ended('Empty reply', 'empty', ''),
  {
    name: 'Only unknown parts',
    shows: '[part=notice]',
    properties: { message: message('m2', 'assistant', [{ type: 'unknown', raw: { type: 'hologram' } }]) },
  },
  {
    name: 'Editing, with files',
    shows: '[part=editor] li',
    properties: {
      message: message('m1', 'user', [
        { type: 'file', url: picture, mediaType: 'image/svg+xml', name: 'coast.svg' },
        { type: 'file', mediaType: 'application/pdf', name: 'itinerary.pdf' },
        text('Is this beach on the way?'),
      ]),
      capabilities: { edit: available },
    },
    clicks: ['[part=action]'],
    interrupts: true,
  },
];
