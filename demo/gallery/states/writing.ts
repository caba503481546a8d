import type { Trigger } from '../../../elements/chat/mentions/triggers.js';
import type { State } from '../state.js';
import { message } from './samples.js';

const places = [
  { id: 'lisbon', label: 'Lisbon', description: 'Where the trip starts' },
  { id: 'coimbra', label: 'Coimbra', description: 'A stop on the way' },
  { id: 'porto', label: 'Porto', description: 'Three nights' },
];
const commands = [
  { id: 'plan', label: 'plan', description: 'Draft a day’s plan', text: 'Plan a day in ' },
  { id: 'pack', label: 'pack', description: 'Make a packing list', text: 'What should I pack?' },
];
const porto = { char: '@', id: 'porto', label: 'Porto', text: '@Porto', start: 16 };

/** A composer in which the reader has typed `typed`. A menu is open only while the text has focus. */
function typing(name: string, shows: string, trigger: Trigger, typed = trigger.char): State {
  return { name, shows, properties: { triggers: [trigger] }, typed, box: 'short', interrupts: true };
}

/** A composer whose microphone button was pressed. A stand-in for the recognizer plays `events`, so no microphone is opened. */
function dictating(name: string, shows: string, events: Record<string, object>): State {
  class SpeechRecognition {
    private tell(type: string, event?: object): void {
      queueMicrotask(() => (Reflect.get(this, `on${type}`) as (event?: object) => void)(event));
    }
    start = () => Object.entries(events).forEach(([type, event]) => this.tell(type, event));
    stop = () => this.tell('end');
    abort = this.stop;
  }
  return { name, shows, attributes: { dictation: '' }, globals: { SpeechRecognition }, clicks: ['[part=dictate]'] };
}

export const writingStates: readonly State[] = [
  typing('Mention menu', '[role=option]', { char: '@', items: places }, 'Find a hotel in @'),
  typing('Command menu', '[role=option]', { char: '/', items: commands }),
  typing('Searching', '[aria-busy]', { char: '@', search: () => new Promise(() => {}) }),
  typing('A failed search', '.menu .failed', { char: '@', search: () => Promise.reject(new Error('Offline')) }),
  typing('No matches', '.menu p', { char: '@', items: places }, '@Faro'),
  {
    ...typing('A mention', '[part=mention]', { char: '@', items: places }, 'Find a hotel in @po'),
    clicks: ['[role=option]'],
  },
  {
    name: 'Pasted text',
    shows: '[part=attachment].ready',
    attributes: { attachments: '' },
    calls: [['addFiles', [new File(['Day one. '.repeat(2000)], 'Pasted text.txt', { type: 'text/plain' })]]],
  },
  {
    name: 'Dictation',
    shows: '[part=send]',
    properties: { transcribe: () => 'This sample writes no real transcript.' },
  },
  dictating('Listening', '.listening', { audiostart: {}, result: { results: [[{ transcript: 'Find a hotel in' }]] } }),
  dictating('A refused microphone', '.dictation-actions', { error: { error: 'not-allowed' } }),
];

export const quoting: State = {
  name: 'Quoting a reply',
  box: 'short',
  shows: '[part=quote]:popover-open',
  selects: '[part=paragraph]',
  interrupts: true,
  store: {
    messages: [
      message('m1', 'user', [{ type: 'text', text: 'Find a hotel in @Porto', mentions: [porto] }]),
      message('m2', 'assistant', 'Stay in Ribeira, by the river.'),
    ],
  },
};
