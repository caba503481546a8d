import type { State } from '../state.js';
import { question } from './samples.js';

const opened = { box: 'page', clicks: ['[part=launcher]'], interrupts: true } as const;
const fromDesk = { text: 'I have held a seat for you on the 9:39.', author: { name: 'Travel desk' } };

/** The states of `<ghost-launcher>` as a support widget. */
export const widgetStates: readonly State[] = [
  { name: 'Unread', box: 'page', shows: '[part=unread]', store: {}, script: [['append', fromDesk]] },
  {
    ...opened,
    name: 'Welcome',
    shows: '[part=suggestion]',
    attributes: {
      label: 'Travel desk',
      welcome: 'Hello! Ask me about **trains, rooms and tickets**.',
      options: '{"suggestions": ["Book the train", "Find a room"]}',
    },
    store: {},
  },
  {
    ...opened,
    name: 'Starting again',
    shows: '.question',
    attributes: { label: 'Travel desk', restartable: '' },
    clicks: ['[part=launcher]', '[part=restart]'],
    store: { messages: [question] },
    script: [['append', fromDesk]],
  },
];
