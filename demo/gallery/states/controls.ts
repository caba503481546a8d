import type { Exhibit } from '../state.js';
import { app, boundListStates } from './app.js';
import { message, question } from './samples.js';
import { widgetStates } from './widget.js';

const threads = [
  'Lisbon to Porto',
  'Packing list',
  'What to see in Coimbra on a rainy Sunday afternoon',
  'Phrases to learn',
].map((title, index) => ({ id: `t${index + 1}`, title }));
const list = { box: 'sidebar', attributes: { selected: 't1' }, properties: { threads } } as const;

const threadList: Exhibit = {
  tag: 'ghost-thread-list',
  title: 'Thread list',
  summary: 'Select, search, rename, pin, export and delete, over your own array or a set of threads.',
  states: [
    { ...list, name: 'Threads', shows: '[aria-current]' },
    { ...list, name: 'Renaming', shows: '.rename', clicks: ['li .button', '[role=menuitem]'], interrupts: true },
    {
      ...list,
      name: 'Deleting',
      shows: 'dialog[open]',
      clicks: ['li .button', '[role=menuitem].delete'],
      interrupts: true,
    },
    { name: 'Empty', box: 'sidebar', shows: '[part=empty]' },
    ...boundListStates,
  ],
};

const launcher: Exhibit = {
  tag: 'ghost-launcher',
  title: 'Launcher',
  summary: 'A floating button that loads the chat when it is first opened.',
  states: [
    {
      name: 'Open',
      box: 'page',
      shows: '[part=paragraph]',
      attributes: { label: 'Travel desk' },
      clicks: ['[part=launcher]'],
      interrupts: true,
      store: { messages: [question, message('m2', 'assistant', 'Take the train. It is under three hours.')] },
    },
    { name: 'Closed', box: 'page', shows: '[part=launcher]', store: {} },
    ...widgetStates,
  ],
};

const suggestions: Exhibit = {
  tag: 'ghost-suggestions',
  title: 'Suggestions',
  summary: 'Prompts to pick from.',
  states: [
    {
      name: 'Prompts',
      shows: '[part=suggestion]',
      attributes: { suggestions: '["Book the train", "Find a room", "What about the coach?"]' },
    },
  ],
};

const branchPicker: Exhibit = {
  tag: 'ghost-branch-picker',
  title: 'Branch picker',
  summary: 'Steps between the versions of a message.',
  states: [
    { name: 'Between versions', shows: '[part=position]', attributes: { index: '1', count: '3' } },
    { name: 'At the last', shows: '[part=next][aria-disabled]', attributes: { index: '2', count: '3' } },
  ],
};

const feedback: Exhibit = {
  tag: 'ghost-feedback',
  title: 'Feedback',
  summary: 'Thumbs up and down for a reply.',
  states: [
    { name: 'Unrated', shows: '[part=up]' },
    { name: 'Rated', shows: '[aria-pressed=true]', attributes: { value: 'up' } },
  ],
};

const button: Exhibit = {
  tag: 'ghost-button',
  title: 'Button',
  summary: 'A button in the kit’s look, for controls of your own.',
  states: [
    { name: 'Outline', shows: '.outline', text: 'Share' },
    { name: 'Primary', shows: '.primary', text: 'Continue', attributes: { variant: 'primary' } },
    { name: 'Quiet', shows: '.quiet', text: 'Skip', attributes: { variant: 'quiet' } },
    { name: 'Disabled', shows: '[aria-disabled]', text: 'Share', attributes: { disabled: '' } },
  ],
};

const copyButton: Exhibit = {
  tag: 'ghost-copy-button',
  title: 'Copy button',
  summary: 'Copies text and says whether that worked.',
  states: [{ name: 'Ready', shows: '[part=copy-button]', attributes: { text: 'AP 131' } }],
};

export const controls = [app, threadList, launcher, suggestions, branchPicker, feedback, button, copyButton];
