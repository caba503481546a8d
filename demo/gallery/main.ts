import { html, nothing, render } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import { ref } from 'lit/directives/ref.js';
import { applyAppearance, brandTokens, watchAppearance } from './appearance.js';
import { playHost } from './host.js';
import { fence, markupOf } from './markup.js';
import { mount, reach } from './mount.js';
import type { Exhibit, State } from './state.js';
import { exhibits, groups } from './states/index.js';
import paper from './themes/paper.css?raw';
import terminal from './themes/terminal.css?raw';

const nav = document.querySelector('nav')!;
const intro = document.querySelector<HTMLElement>('#intro')!;
const states = document.querySelector<HTMLElement>('#states')!;

const THEMES = { paper, terminal };
const chat = exhibits[0]!;
const themesPage = {
  tag: 'themes',
  title: 'Themes',
  summary: 'Two looks made from tokens and parts alone. Each is one plain CSS file to copy.',
};

/** Stages that have been drawn. A change of appearance restyles them and keeps what the reader did. */
const drawn = new WeakSet<Element>();

async function show(stage: HTMLElement, tag: string, state: State, asked: boolean): Promise<void> {
  drawn.add(stage);
  await mount(stage, tag, state);
  if (asked) stage.scrollIntoView({ block: 'nearest' });
  if (asked || !state.interrupts) await reach(stage, state);
}

function renderCard(tag: string, state: State, theme?: keyof typeof THEMES) {
  const name = theme ?? state.name;
  let stage: HTMLElement;
  const attach = (element?: Element) => {
    if (!element) return;
    stage = element as HTMLElement;
    if (!drawn.has(stage)) void show(stage, tag, state, false);
  };
  const action = state.interrupts ? 'Show' : 'Reset';
  return html`<section>
    <div class="caption">
      <h2>${name}</h2>
      <ghost-button variant=${state.interrupts ? 'outline' : 'quiet'} label="${action}: ${name}" @click=${() => show(stage, tag, state, true)}>${action}</ghost-button>
    </div>
    <div class="card">
      <div class="frame" data-theme=${theme ?? nothing}><div ${ref(attach)}></div></div>
      <details>
        <summary>${theme ? `${theme}.css` : 'Markup'}</summary>
        <ghost-markdown .text=${theme ? fence('css', THEMES[theme]) : markupOf(tag, state)}></ghost-markdown>
      </details>
    </div>
    <output aria-live="off"></output>
  </section>`;
}

function renderBrand() {
  const lines = brandTokens()
    .filter(([, value]) => value)
    .map(([name, value]) => `  ${name}: ${value};\n`);
  return lines.length
    ? html`<ghost-markdown class="tokens" .text=${fence('css', `:root {\n${lines.join('')}}`)}></ghost-markdown>`
    : nothing;
}

function renderNav(current: string) {
  const link = ({ tag, title }: { tag: string; title: string }) =>
    html`<li><a href="#${tag}" aria-current=${tag === current ? 'page' : nothing}>${title}</a></li>`;
  return Object.entries({ ...groups, Customise: [themesPage] }).map(
    ([name, pages]) => html`<p id=${name}>${name}</p><ul aria-labelledby=${name}>${pages.map(link)}</ul>`,
  );
}

function draw(): void {
  const wanted = location.hash.slice(1);
  const exhibit: Exhibit | undefined =
    wanted === themesPage.tag ? undefined : (exhibits.find(({ tag }) => tag === wanted) ?? chat);
  const { tag, title, summary } = exhibit ?? themesPage;
  const cards = exhibit
    ? exhibit.states.map((state) => renderCard(tag, state))
    : (['paper', 'terminal'] as const).map((theme) => renderCard(chat.tag, chat.states[0]!, theme));
  document.title = `${title} · Ghost UI gallery`;
  render(renderNav(tag), nav);
  render(
    html`<h1 tabindex="-1">${title}</h1>${exhibit ? html`<code>&lt;${tag}&gt;</code>` : nothing}<p>${summary}</p>`,
    intro,
  );
  render([renderBrand(), keyed(tag, cards)], states);
  applyAppearance();
}

const focusTitle = () => intro.querySelector('h1')!.focus();

document.querySelector('#skip')!.addEventListener('click', focusTitle);
nav.addEventListener('click', ({ target }) => {
  if (target instanceof HTMLAnchorElement && nav.matches(':popover-open')) nav.hidePopover();
});
addEventListener('hashchange', () => {
  draw();
  focusTitle();
  scrollTo(0, 0);
});
playHost(states);
watchAppearance(draw);
draw();
