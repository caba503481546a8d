import { manifest } from '../build/entries.mjs';

const choicesOf = ({ type }) => type?.text.match(/(?<=^'|\| ')[^']+/g) ?? undefined;
const isBoolean = ({ type }) => type?.text.startsWith('boolean');

/** For VS Code's `html.customData` setting. */
export function vsCodeData(elements) {
  const tags = elements.map(({ tagName, description, attributes }) => ({
    name: tagName,
    description: { kind: 'markdown', value: description },
    attributes: attributes.map((attribute) => ({
      name: attribute.name,
      description: attribute.description,
      // VS Code's name for an attribute that takes no value.
      valueSet: isBoolean(attribute) ? 'v' : undefined,
      values: choicesOf(attribute)?.map((name) => ({ name })),
    })),
  }));
  return { version: 1.1, tags };
}

/** For JetBrains editors, which find it through package.json. */
export function webTypes(elements) {
  const named = ({ name, description }) => ({ name, description });
  const typed = (item) => ({ ...named(item), type: item.type?.text, default: item.default });
  return {
    name: manifest.name,
    version: manifest.version,
    'description-markup': 'markdown',
    'js-types-syntax': 'typescript',
    contributions: {
      html: {
        elements: elements.map(({ tagName, description, attributes, members, events, slots, cssParts }) => ({
          name: tagName,
          description,
          attributes: attributes.map((attribute) => ({
            ...named(attribute),
            value: { type: attribute.type?.text, default: attribute.default },
          })),
          slots: slots.map(named),
          js: { properties: members.filter(({ kind }) => kind === 'field').map(typed), events: events.map(typed) },
          css: { parts: cssParts.map(named) },
        })),
      },
    },
  };
}
