import { expect } from '@open-wc/testing';
import { mount, reach } from '../../../demo/gallery/mount.js';
import { exhibits } from '../../../demo/gallery/states/index.js';
import { runStates } from '../../../demo/gallery/states/runs.js';
import { itinerary, message, picture, question, text } from '../../../demo/gallery/states/samples.js';
import { quoting } from '../../../demo/gallery/states/writing.js';
import { all, one, until } from '../support/dom.js';

const manual = await (await fetch('/docs/reference/theming.md')).text();
const section = (title) => manual.split(/^#+ /m).find((body) => body.startsWith(`${title}\n`));
const rowsOf = (title) =>
  section(title)
    .match(/^\|.*/gm)
    .slice(2)
    .map((row) => row.split('|').slice(1));
const namesIn = (cell) => [...cell.matchAll(/`([\w-]+)`/g)].map(([, name]) => name);

const tokens = rowsOf('Tokens').flatMap(([cell]) => namesIn(cell));
const parts = rowsOf('Parts of the chat').flatMap(([, cell]) => namesIn(cell));
const slots = rowsOf('Slots').flatMap(([cell]) => namesIn(cell));

const chime = String.fromCharCode(...new Uint8Array(await (await fetch('/demo/gallery/chime.wav')).arrayBuffer()));

const statesOf = (tag) => exhibits.find((exhibit) => exhibit.tag === tag).states;
const given = (tag, property) => statesOf(tag).map(({ properties }): any => properties[property]);

/** Everything that a reply can hold, taken from the states of the elements that draw it. */
const content = [
  ...given('ghost-markdown', 'text').map(text),
  text(`![Coast](${picture})\n\n\`\`\`diff\n+ added\n- removed\n\`\`\``),
  ...given('ghost-message-parts', 'parts')[0],
  ...given('ghost-file', 'file'),
  { type: 'file', mediaType: 'audio/wav', url: `data:audio/wav;base64,${btoa(chime)}` },
  ...given('ghost-reasoning', 'reasoning'),
  ...given('ghost-activity', 'activity'),
  ...given('ghost-input-request', 'request').map((part, index) => ({ ...part, requestId: `q${index}` })),
  ...given('ghost-tool-approval', 'tool').map((part, index) => ({
    ...part,
    toolCallId: `c${index}`,
    approval: { ...part.approval, id: `a${index}` },
  })),
  { type: 'error', message: 'The timetable could not be read.' },
];

const everything = {
  name: 'Everything',
  shows: '.added',
  properties: { allowImage: (url) => url === picture },
  store: {
    messages: [
      message('m0', 'system', 'The travel desk joined.', { author: { name: 'Desk' }, delivery: 'failed' }),
      message('edited', 'user', 'Hello'),
      { ...question, versions: { index: 0, count: 2 } },
      message('m2', 'assistant', content),
    ],
  },
};

const call = (toolName, input, output) => ({
  type: 'tool',
  toolCallId: toolName,
  toolName,
  state: 'output',
  input,
  output,
});
const viewOf = (part, shows) => ({
  name: part.toolName,
  shows,
  clicks: ['[part=summary]'],
  store: { messages: [question, message('m2', 'assistant', [part])] },
});
const views = [
  viewOf(call('bash', { command: 'ls' }, { stdout: 'notes.md', exitCode: 0 }), '[part=terminal-status]'),
  viewOf(call('edit', { path: 'notes.md', old_string: 'a\nb', new_string: 'a\nc' }, 'Done'), '[part~=diff-context]'),
];

const run = { name: 'Run', shows: '[part=plan-item]', store: runStates[0].properties };

const writing = {
  name: 'Writing',
  shows: '[part~=dictate]',
  properties: { triggers: [{ char: '@', items: [{ id: 'porto', label: 'Porto' }] }], transcribe: () => '' },
  store: quoting.store,
};

const OTHER_STATES = ['Empty', 'Waiting', 'Someone is typing', 'Asking before a retry'];

describe('theming from outside ghost-chat', () => {
  const page = document.createElement('div');
  const sheet = new CSSStyleSheet();
  let elements;

  before(async () => {
    document.body.append(page);
    document.adoptedStyleSheets = [sheet];
    const others = statesOf('ghost-chat').filter(({ name }) => OTHER_STATES.includes(name));
    for (const state of [everything, ...others, ...views, run, writing] as any[]) {
      const stage = page.appendChild(document.createElement('div'));
      await mount(stage, 'ghost-chat', state);
      stage.querySelector('ghost-chat').style.height = '400px';
      await reach(stage, state);
    }
    const chat = page.querySelector('ghost-chat');
    chat.composer.addFiles([itinerary]);
    chat.thread.scrollToMessage('m0');
    (await until(() => one(chat, '[part~=user-message] [part=action]'))).click();
    const lazy = ['[part=attachment]', '[part=editor]', '[part=jump]', '[part=receipt]', 'mfrac', '.keyword'];
    await until(() => lazy.every((selector) => one(chat, selector)));
    (await until(() => one(chat, '.picture'))).click();
    await until(() => one(chat, '[part=picture-view]'));
    elements = all(page, '*');
    // The picture's dialog would keep the focus from the composer, whose menu needs it.
    one(chat, 'dialog:modal').close();
    const writer: any = page.lastElementChild.firstElementChild;
    writer.composer.insertText('@');
    await until(() => one(writer, '[part=option]') && one(writer, '[part=mention]'));
    elements = [...new Set([...elements, ...all(writer, '*')])];
  });
  after(() => page.remove());

  it('the manual lists every part that is drawn', () => {
    const drawn = new Set(elements.flatMap((element) => [...element.part]));
    // A diagram needs Mermaid, which is an optional peer.
    drawn.add('diagram');
    const unlisted = [...drawn].filter((name) => !parts.includes(name));
    expect({ unlisted, notDrawn: parts.filter((name) => !drawn.has(name)) }).to.eql({ unlisted: [], notDrawn: [] });
  });

  it('::part() reaches every element that has the part', () => {
    const missed = parts.flatMap((name) => {
      sheet.replaceSync(`ghost-chat::part(${name}) { order: 77 }`);
      const targets = elements.filter((element) => element.isConnected && element.part.contains(name));
      return targets.filter((element) => getComputedStyle(element).order !== '77').map(() => name);
    });
    expect(missed).to.eql([]);
  });

  it('the manual lists every token that the styles read', () => {
    const sheets = new Set<any>(elements.flatMap((element) => element.shadowRoot?.adoptedStyleSheets ?? []));
    const rules = [...sheets].flatMap(({ cssRules }) => [...cssRules].map(({ cssText }) => cssText));
    expect([...new Set(rules.join().match(/--ghost-[\w-]+/g))]).to.have.members(tokens);
  });

  const COLOUR = 'rgb(1, 2, 3)';
  const TARGETS = {
    text: ['[part=heading]', 'color'],
    background: ['ghost-chat', 'background-color'],
    accent: ['[part=approve]', 'background-color'],
    'on-accent': ['[part=approve]', 'color'],
    link: ['[part=link]', 'color'],
    danger: ['.notes .fault', 'color'],
    success: ['[part=code] .added', 'color'],
    muted: ['[part=summary]', 'color'],
    surface: ['[part=code-block]', 'background-color'],
    border: ['[part=approval]', 'border-top-color'],
    bubble: ['[part=bubble]', 'background-color'],
    'on-bubble': ['[part=bubble]', 'color'],
    'code-keyword': ['code .keyword', 'color'],
    'code-string': ['code .string', 'color'],
    'code-literal': ['code .literal', 'color'],
    'code-name': ['code .name', 'color'],
    'code-comment': ['code .comment', 'color'],
    radius: ['[part=code-block]', 'border-top-left-radius', '3px'],
    'font-mono': ['[part=value]', 'font-family', 'cursive'],
    'column-width': ['[part=transcript]', 'max-width', '500px', '524px'],
  };

  for (const token of tokens) {
    it(`${token} reaches its target`, () => {
      const [selector, property, value = COLOUR, computed = value] = TARGETS[token.replace('--ghost-', '')];
      const chat = page.firstElementChild;
      const target = all(chat, selector).at(-1);
      sheet.replaceSync(`:root { ${token}: ${value} }`);
      expect(getComputedStyle(target).getPropertyValue(property)).to.equal(computed);
    });
  }

  it('each slot in the manual shows its content', () => {
    const [filled, empty] = page.querySelectorAll('ghost-chat');
    for (const slot of slots) {
      const content = Object.assign(document.createElement('p'), { slot, textContent: slot });
      (slot === 'greeting' ? empty : filled).append(content);
      expect(content.offsetHeight, slot).to.be.above(0);
    }
  });
});
