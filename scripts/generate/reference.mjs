import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { entries, filesUnder, manifest, root } from '../build/entries.mjs';

const oneLine = (text = '') => text.replace(/\s*\n\s*/g, ' ');
const code = (text) => (text ? `\`${text}\`` : '');
const typeOf = ({ type }) => type?.text.replace(/ \| undefined$/, '');

function table(headings, rows) {
  const line = (cells) => `| ${cells.map((cell) => oneLine(cell).replaceAll('|', '\\|')).join(' | ')} |`;
  return rows.length ? [line(headings), `|${'---|'.repeat(headings.length)}`, ...rows.map(line)].join('\n') : [];
}

function signature({ name, parameters = [] }) {
  return `${name}(${parameters.map(({ name, optional }) => name + (optional ? '?' : '')).join(', ')})`;
}

function section(element) {
  const { members } = element;
  const described = (heading, items, label = ({ name }) => code(name)) =>
    table(
      [heading, 'Description'],
      items.map((item) => [label(item), item.description]),
    );
  const properties = members
    .filter(({ kind }) => kind === 'field')
    .map((field) => [
      code(field.name) + (field.readonly ? ' (read-only)' : ''),
      code(field.attribute),
      code(typeOf(field)),
      code(field.default),
      field.description,
    ]);
  const methods = members.filter(({ kind }) => kind === 'method');
  return [
    `## ${element.tagName}`,
    element.description || [],
    `Class \`${element.name}\`, registered by \`${element['x-import']}\`.`,
    table(['Property', 'Attribute', 'Type', 'Default', 'Description'], properties),
    described('Method', methods, (method) => code(signature(method))),
    described('Event', element.events),
    described('Slot', element.slots, ({ name }) => code(name) || '(default)'),
    described('CSS part', element.cssParts),
    described('CSS property', element.cssProperties),
    described('CSS state', element.cssStates),
  ].flat();
}

/** The entries, with those under one folder on one row. */
function entryTable() {
  const families = new Map();
  for (const { subpath } of entries()) {
    const [, folder, ...rest] = subpath.split('/');
    const name = rest.join('/');
    const key = [manifest.name, folder, name && 'NAME'].filter(Boolean).join('/');
    families.set(key, [...(families.get(key) ?? []), code(name)]);
  }
  return table(
    ['Import', 'Names'],
    [...families].map(([key, names]) => [code(key), names.join(', ')]),
  );
}

export function apiReference(elements) {
  const blocks = [
    '# API reference',
    'Every entry point and element. `npm run generate` writes this page from `custom-elements.json`.',
    elements.map(({ tagName }) => `[${tagName}](#${tagName})`).join(' · '),
    '## Entry points',
    entryTable(),
    `\`${manifest.name}\` registers the view elements, except the app, panel, terminal, diff, plan, usage, select and switch. ` +
      'To write one of those tags, import its `elements/NAME`. `classes` exports them all unregistered. ' +
      'SDKs and frameworks are optional peers: install the one that your entry uses. ' +
      '`adapters/ai-sdk/adapter` and `adapters/tanstack/adapter` have only the adapter for `useChat`, and need none. ' +
      '`dist/cdn/ghost.js` is the [bundle for plain pages](connection-tags.md).',
    '## Editors',
    'JetBrains editors find `editor/web-types.json` by themselves. In VS Code, add ' +
      `\`./node_modules/${manifest.name}/editor/vscode.html-custom-data.json\` to the setting \`html.customData\`.`,
    ...elements.flatMap(section),
  ];
  return `${blocks.join('\n\n')}\n`;
}

export function llmsText(elements) {
  const pages = filesUnder(join(root, 'docs'))
    .filter((path) => path.endsWith('.md') && path !== 'reference/api.md')
    .map((path) => `- [${/^# (.*)/m.exec(readFileSync(join(root, 'docs', path), 'utf8'))?.[1] ?? path}](docs/${path})`);
  const blocks = [
    '# Ghost UI',
    `> ${manifest.description}`,
    '## Docs',
    pages.join('\n'),
    '## Entry points',
    entryTable(),
    ...elements.flatMap(section),
  ];
  return `${blocks.join('\n\n')}\n`;
}
