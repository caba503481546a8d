// Draws the one state that the address names. The manual frames this page as its live examples.
import { playHost } from './host.js';
import { mount, reach } from './mount.js';
import { exhibits } from './states/index.js';

const query = new URLSearchParams(location.search);
const exhibit = exhibits.find(({ tag }) => tag === query.get('tag'));
const state = exhibit?.states.find(({ name }) => name === query.get('state'));
if (!exhibit || !state) throw new Error(`The gallery has no state "${query.get('state')}" of <${query.get('tag')}>.`);

const stage = document.querySelector<HTMLElement>('#stage')!;
const button = document.querySelector('footer ghost-button')!;

const show = async (asked: boolean) => {
  stage.ariaBusy = 'true';
  document.querySelector('footer output')!.textContent = '';
  await mount(stage, exhibit.tag, state);
  if (asked || !state.interrupts) await reach(stage, state);
  stage.ariaBusy = 'false';
};

if (state.interrupts) button.textContent = 'Show';
button.addEventListener('click', () => show(true));
playHost(document.body);
void show(false);
