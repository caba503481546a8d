import type { Exhibit } from '../state.js';
import { followUpStates, queueStates } from './composing.js';
import { runStates } from './runs.js';
import { subagentStates } from './subagents.js';
import {
  booking,
  citedAnswer,
  guide,
  itinerary,
  message,
  photo,
  picture,
  question,
  table,
  text,
  timetable,
  tool,
} from './samples.js';
import { chatTurns, messageTurns } from './turns.js';
import type { Upload } from '../../../src/index.js';
import { quoting, writingStates } from './writing.js';

const asked = { messages: [question] };
const available = { support: 'supported', available: true };

const chat: Exhibit = {
  tag: 'ghost-chat',
  title: 'Chat',
  summary: 'The thread, the composer and the empty state in one tag. It fills the box it is given.',
  states: [
    {
      name: 'Conversation',
      box: 'tall',
      shows: '[part=table]',
      store: {
        messages: [
          question,
          message('m2', 'assistant', [
            { type: 'reasoning', text: 'Compare the time from door to door, then the fare.' },
            tool('search_routes', 'output', { input: { to: 'Porto' }, output: { routes: 3 } }),
            ...citedAnswer,
            text(`\n\n${table}`),
            timetable,
            guide,
          ]),
        ],
      },
    },
    {
      name: 'Empty',
      box: 'short',
      shows: '[part=suggestion]',
      attributes: { suggestions: '["Plan a trip", "Summarise a file", "Write some code"]' },
      store: {},
    },
    {
      name: 'Welcome',
      box: 'short',
      shows: '[part=suggestion]',
      attributes: { suggestions: '["Plan a trip", "Change a ticket"]' },
      store: { messages: [message('m0', 'assistant', 'Welcome to the travel desk.', { external: true })] },
    },
    { name: 'Waiting', box: 'short', shows: '[part=working]', store: asked, script: [['write', '']] },
    {
      name: 'Streaming',
      box: 'short',
      shows: '[part=stop]',
      store: asked,
      script: [['write', '**Take the train.** It runs from centre to centre in']],
    },
    {
      name: 'Stopped',
      box: 'short',
      shows: '[part=notes]',
      store: { messages: [question, message('m2', 'assistant', 'Take the train. It runs', { status: 'stopped' })] },
    },
    {
      name: 'Waiting for approval',
      box: 'tall',
      shows: '[part=approve]:not([aria-disabled])',
      store: asked,
      script: [
        ['write', 'The train is quicker. I can book the morning one.'],
        ['requestApproval', 'book_tickets', booking],
      ],
    },
    {
      name: 'Failed',
      box: 'short',
      shows: '[part=notice]',
      store: asked,
      script: [['fail', { message: 'The model is overloaded. Try again in a moment.' }]],
    },
    {
      name: 'Disconnected',
      box: 'short',
      shows: '[part=notice]',
      store: asked,
      script: [['write', 'Take the'], ['fail']],
    },
    ...chatTurns,
    quoting,
  ],
};

const stops = ['Coimbra', 'Aveiro', 'Braga', 'Faro'].flatMap((city) => [
  message(`to-${city}`, 'user', `And to ${city}?`),
  message(`about-${city}`, 'assistant', `There is a direct train to ${city} too, several times a day.`),
]);

const thread: Exhibit = {
  tag: 'ghost-thread',
  title: 'Thread',
  summary: 'The transcript. It opens at its end, follows a reply, and never moves what is being read.',
  states: [
    { name: 'At the end', box: 'short', shows: '[part=paragraph]', properties: { messages: stops } },
    {
      name: 'Scrolled up',
      box: 'short',
      shows: '[part=jump]',
      properties: { messages: stops },
      calls: [['scrollToMessage', 'to-Coimbra']],
    },
    {
      name: 'Approval off screen',
      box: 'short',
      shows: '[part=jump].primary',
      store: { messages: stops },
      script: [['requestApproval', 'book_tickets', booking]],
      calls: [['scrollToMessage', 'to-Coimbra']],
    },
    ...runStates,
    ...subagentStates,
    ...followUpStates,
  ],
};

const messages: Exhibit = {
  tag: 'ghost-message',
  title: 'Message',
  summary: 'One message, with the actions that the backend supports. Only the user gets a bubble.',
  states: [
    {
      name: 'Assistant',
      shows: '[part=action]',
      attributes: { latest: '' },
      properties: {
        message: message('m2', 'assistant', '**Take the train.** It runs from centre to centre in under three hours.'),
        capabilities: { retry: { ...available, target: 'latest' } },
      },
    },
    { name: 'User', shows: '[part=bubble]', properties: { message: question, capabilities: { edit: available } } },
    {
      name: 'Editing',
      shows: '[part=editor]',
      properties: { message: question, capabilities: { edit: available } },
      clicks: ['[part=action]'],
      interrupts: true,
    },
    {
      name: 'With files',
      shows: '[part=file-image]',
      properties: {
        message: message('m1', 'user', [
          { type: 'file', url: picture, mediaType: 'image/svg+xml', name: 'The coast at sunset' },
          { type: 'file', mediaType: 'application/pdf', name: 'itinerary.pdf', size: 48_000 },
          text('Is this beach on the way?'),
        ]),
      },
    },
    {
      name: 'With code',
      shows: '.keyword',
      properties: {
        message: message('m1', 'user', 'Why is the total wrong?\n```js\nconst total = fares.map(Number) + 2;\n```'),
      },
    },
    {
      name: 'Folded',
      shows: '.folded',
      properties: {
        message: message('m1', 'user', Array.from({ length: 30 }, (_, day) => `Day ${day + 1}: still open`).join('\n')),
      },
    },
    {
      name: 'Author and time',
      shows: '[part=author]',
      properties: {
        message: message('m2', 'assistant', 'Your seats are in coach 4.', {
          author: { name: 'Travel desk', avatarUrl: picture },
          createdAt: '2026-05-08T09:30:00Z',
        }),
        allowImage: (url: string) => url === picture,
      },
    },
    ...messageTurns,
    { name: 'Not delivered', shows: '.fault', properties: { message: { ...question, delivery: 'failed' } } },
    {
      name: 'System',
      shows: '[part=paragraph]',
      properties: { message: message('m0', 'system', 'The travel desk joined the chat.') },
    },
    {
      name: 'Right to left',
      shows: '[part=list]',
      properties: {
        message: message(
          'm2',
          'assistant',
          '**خذ القطار.** تستغرق الرحلة أقل من ثلاث ساعات:\n\n- القطار `AP 131` هو الأسرع\n- الحافلة هي الأرخص',
        ),
      },
    },
  ],
};

const halfway: Upload = (_file, { onProgress }) => new Promise(() => onProgress(0.6));
const refusing: Upload = () => Promise.reject(new Error('The storage is full.'));
const attachments = { attachments: '' };

const composer: Exhibit = {
  tag: 'ghost-composer',
  title: 'Composer',
  summary: 'Grows with its text, takes files by pick, drop and paste, and keeps a draft for each thread.',
  states: [
    { name: 'Empty', shows: '[part=attach]', attributes: attachments },
    {
      name: 'Five lines',
      shows: '[part=send]:not([aria-disabled])',
      attributes: attachments,
      properties: { value: 'Plan four days:\n1. Lisbon\n2. Coimbra\n3. Aveiro\n4. Porto' },
    },
    { name: 'Replying', shows: '[part=stop]', attributes: { status: 'streaming' } },
    {
      name: 'Stopping',
      shows: '[part=stop][aria-disabled]',
      attributes: { status: 'streaming' },
      clicks: ['[part=stop]'],
    },
    {
      name: 'Unavailable',
      shows: '[part=send][aria-disabled]',
      store: { availability: { send: 'You have reached today’s limit.' } },
    },
    { name: 'With files', shows: 'canvas', attributes: attachments, calls: [['addFiles', [photo, itinerary]]] },
    {
      name: 'Uploading',
      shows: 'progress[value]',
      attributes: attachments,
      properties: { upload: halfway },
      calls: [['addFiles', [itinerary]]],
    },
    {
      name: 'Upload failed',
      shows: '.failed',
      attributes: attachments,
      properties: { upload: refusing },
      calls: [['addFiles', [itinerary]]],
    },
    {
      name: 'File refused',
      shows: '[part=notice]',
      attributes: { ...attachments, accept: 'image/*' },
      calls: [['addFiles', [itinerary]]],
    },
    ...writingStates,
    ...queueStates,
  ],
};

export const conversation = [chat, thread, messages, composer];
