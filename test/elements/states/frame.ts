import { descendants, mount, reach } from '../../../demo/gallery/mount.js';
import { exhibits } from '../../../demo/gallery/states/index.js';

// The script of the page that `openPage` puts in an iframe. The kit and the states live in that page alone.

const violations: string[] = [];
document.addEventListener('securitypolicyviolation', ({ effectiveDirective, blockedURI, sample }) =>
  violations.push(`${effectiveDirective} ${blockedURI} ${sample}`.trim()),
);
const errors: string[] = [];
addEventListener('error', ({ message }) => message.startsWith('ResizeObserver') || errors.push(message));
addEventListener('unhandledrejection', ({ reason }) => errors.push(String(reason)));

async function draw(tag, state) {
  const stage = document.body.appendChild(document.createElement('div'));
  stage.id = `${tag} ${state.name}`;
  await mount(stage, tag, state);
  await reach(stage, state);
  await Promise.all(descendants(stage).map((element: any) => element.updateComplete));
  return stage;
}

/** Replaces the page's content with these states of an element, and gives their stages. */
function show(tag, states) {
  document.body.replaceChildren();
  return Promise.all(states.map((state) => draw(tag, state)));
}

/** Shows every state of an element: the quiet ones together, then each that takes focus by itself. */
async function* scenes(tag) {
  const { states } = exhibits.find((exhibit) => exhibit.tag === tag);
  yield show(
    tag,
    states.filter((state) => !state.interrupts),
  );
  for (const state of states) if (state.interrupts) yield show(tag, [state]);
}

Object.assign(window, { kit: { show, scenes, violations, errors } });
