import { entries, manifest } from '../build/entries.mjs';
import { contents } from './contents.mjs';
import { code, page, table } from './tables.mjs';

/** A property's type. It links to the shape of the first type of the package that it names. */
function typeCell({ type }, addresses, folder) {
  const text = type?.text.replace(/ \| undefined$/, '');
  const name = text?.split(/\W+/).find((word) => addresses.has(word));
  return name ? `[${code(text)}](${folder}${addresses.get(name)})` : code(text);
}

function signature({ name, parameters = [] }) {
  return `${name}(${parameters.map(({ name, optional }) => name + (optional ? '?' : '')).join(', ')})`;
}

/** `folder` is the way from the page to those of the types, and `addresses` has the place of each type there. */
function section(element, addresses, folder) {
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
      typeCell(field, addresses, folder),
      code(field.default),
      field.description,
    ]);
  // The DOM's own events, such as `change`, have no detail.
  const eventCell = ({ name }) =>
    name.startsWith('ghost-') ? `[${code(name)}](${folder}events.md#${name})` : code(name);
  const methods = members.filter(({ kind }) => kind === 'method');
  return [
    `## ${element.tagName}`,
    element.description || [],
    `Class \`${element.name}\`, registered by \`${element['x-import']}\`.`,
    table(['Property', 'Attribute', 'Type', 'Default', 'Description'], properties),
    described('Method', methods, (method) => code(signature(method))),
    described('Event', element.events, eventCell),
    described('Slot', element.slots, ({ name }) => code(name) || '(default)'),
    described('CSS part', element.cssParts),
    described('CSS property', element.cssProperties),
    described('CSS state', element.cssStates),
  ];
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

export function apiReference(elements, addresses) {
  return page([
    '# API reference',
    'Every entry point and element. `npm run generate` writes this page from `custom-elements.json`.',
    elements.map(({ tagName }) => `[${tagName}](#${tagName})`).join(' · '),
    '## Entry points',
    entryTable(),
    '[Entry points](entry-points.md) says what each one gives.',
    '## Editors',
    'JetBrains editors find `editor/web-types.json` by themselves. In VS Code, add ' +
      `\`./node_modules/${manifest.name}/editor/vscode.html-custom-data.json\` to the setting \`html.customData\`.`,
    elements.map((element) => section(element, addresses, 'types/')),
  ]);
}

export function llmsText(elements, addresses) {
  return page([
    '# Ghost UI',
    `> ${manifest.description}`,
    contents().map(({ title, pages }) => [
      `## ${title}`,
      pages.map(({ title, path }) => `- [${title}](docs/${path})`).join('\n'),
    ]),
    '## Entry points',
    entryTable(),
    elements.map((element) => section(element, addresses, 'docs/reference/types/')),
  ]);
}
