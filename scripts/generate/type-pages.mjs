import ts from 'typescript';
import { anchorOf } from './contents.mjs';
import { findPublicTypes } from './public-types.mjs';
import { code, page, table } from './tables.mjs';

/** A declaration goes on the first page whose pattern matches its file. */
const PAGES = [
  ['messages', 'Message and command types', /^runtime\/model\//],
  [
    'engine',
    'Runtime option and adapter kit types',
    /^(runtime\/(conversation|adapter)\/|src\/adapter-kit|src\/adapters\/shared\/)/,
  ],
  ['threads', 'Thread and storage types', /^(src|runtime)\/threads\//],
  ['store', 'Store types', /^runtime\//],
  ['elements', 'Element types', /^(elements\/|src\/(connect|mcp-apps|controllers|languages))/],
  ['backends', 'Backend types', /^src\/adapters\//],
  ['testing', 'Testing types', /^src\/testing\//],
  ['frameworks', 'Framework types', /^src\//],
].map(([name, title, pattern]) => ({ name, title, pattern }));

const EVENTS = 'GhostEventDetails';
const NOTICE = '`npm run generate` writes this page from the source.';

/** A declaration with its comments, without a function's body and without the words that say nothing of its shape. */
function sourceOf(node) {
  const text = node.getSourceFile().text.slice(node.getStart(undefined, true), node.body?.pos ?? node.end);
  return text
    .replaceAll('\r\n', '\n')
    .replace(/^export /m, '')
    .replace(/^(async )?function\*?/m, 'function')
    .replace(/\breadonly (?=[\w'-]+\??:)/g, '')
    .replace(/^ *\/\/ eslint.*\n/gm, '');
}

/** Gives each item its page and heading. Namesakes on one page are told apart by their entry, or else by their file. */
function place(items) {
  items.sort((a, b) => a.name.localeCompare(b.name, 'en') || a.file.localeCompare(b.file, 'en'));
  for (const item of items) item.page = PAGES.find(({ pattern }) => pattern.test(item.file)).name;
  for (const item of items) {
    const isShared = items.some(
      (other) => other !== item && other.page === item.page && anchorOf(other.name) === anchorOf(item.name),
    );
    item.heading = isShared ? `${item.name} (${item.specifiers[0]?.replace(/.*core\/?/, '') || item.file})` : item.name;
    item.address = item.name === EVENTS ? 'events.md' : `${item.page}.md#${anchorOf(item.heading)}`;
  }
}

const linksTo = (items) => items.map(({ name, address }) => `[${name}](${address})`).join(', ');

function section({ heading, declarations, specifiers, uses }) {
  // An overloaded function's last declaration is its code, which callers do not see.
  const shown = declarations.length > 1 ? declarations.filter(({ body }) => !body) : declarations;
  const source = shown.map(sourceOf).join('\n');
  const from = specifiers.length ? `From ${specifiers.map(code).join(', ')}.` : 'Not exported by name.';
  return [`## ${heading}`, `\`\`\`ts\n${source}\n\`\`\``, uses.length ? `${from} See ${linksTo(uses)}.` : from];
}

/** Each event with the fields of its `detail`, whichever types those come from. */
function eventPage({ checker, items }, elements) {
  const commentOf = (symbol) => ts.displayPartsToString(symbol.getDocumentationComment(checker));
  function row(field) {
    const type = field.declarations[0].type.getText();
    const uses = items.filter(({ name, specifiers }) => specifiers.length && type.split(/\W+/).includes(name));
    const name = field.name + (field.flags & ts.SymbolFlags.Optional ? '?' : '');
    return [code(name), code(type), [commentOf(field), uses.length ? `See ${linksTo(uses)}.` : ''].join(' ').trim()];
  }
  const details = checker.getTypeAtLocation(items.find(({ name }) => name === EVENTS).declarations[0]);
  const events = details.getProperties().sort((a, b) => a.name.localeCompare(b.name, 'en'));
  return page([
    '# Event details',
    `The fields of each event's \`detail\`. In TypeScript, an event is \`GhostEvent<'ghost-send'>\`, and so on. ${NOTICE}`,
    events.map((event) => {
      const sources = elements.filter(({ events }) => events.some(({ name }) => name === event.name));
      const tags = sources.map(({ tagName }) => `[${tagName}](../api.md#${tagName})`);
      const fields = checker.getTypeOfSymbol(event).getProperties();
      return [
        `## ${event.name}`,
        commentOf(event) || [],
        tags.length ? `From ${tags.join(', ')}.` : [],
        fields.length ? table(['Field', 'Type', 'Description'], fields.map(row)) : 'It has no fields.',
      ];
    }),
  ]);
}

/** The pages of `docs/reference/types/` by file name, and the address among them of each type's name. */
export function typePages(elements) {
  const found = findPublicTypes();
  place(found.items);
  const items = found.items.filter(({ name }) => name !== EVENTS);
  const pages = new Map([['events.md', eventPage(found, elements)]]);
  for (const { name, title } of PAGES) {
    const sections = items.filter(({ page }) => page === name).map(section);
    pages.set(`${name}.md`, page([`# ${title}`, `${NOTICE} It leaves out \`readonly\` on members.`, sections]));
  }
  // Where two types share a name, an element's property means the one that is declared among the elements.
  const elementsLast = items.toSorted((a, b) => (a.page === 'elements') - (b.page === 'elements'));
  return { pages, addresses: new Map(elementsLast.map(({ name, address }) => [name, address])) };
}
