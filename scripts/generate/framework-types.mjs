import { join } from 'node:path';
import { format, resolveConfig } from 'prettier';
import { root } from '../build/entries.mjs';

const HEADER = '// Generated from custom-elements.json by scripts/generate/framework-types.mjs.\n';

const pascalCase = (name) => name.replace(/(?:^|-)(\w)/g, (_, letter) => letter.toUpperCase());
const lines = (items, write) => items.map(write).join('\n');

function tagsOf({ modules }) {
  return modules.flatMap(({ path, declarations }) =>
    declarations
      .filter(({ tagName }) => tagName)
      .map(({ name, tagName, members, attributes, events }) => ({
        className: name,
        tagName,
        shortName: tagName.replace('ghost-', ''),
        // Each generated file is one folder below src/.
        from: path.replace('dist/src/', '../').replace('dist/', '../../'),
        fields: members.filter(({ kind, readonly }) => kind === 'field' && !readonly),
        attributes: attributes.filter((attribute) => attribute.name !== attribute.fieldName),
        events: events.map((event) => event.name).filter((event) => event.startsWith('ghost-')),
      })),
  );
}

const importTypes = (tags) => lines(tags, ({ className, from }) => `import type { ${className} } from '${from}';`);

function properties(tags) {
  const keys = (fields) => fields.map(({ name }) => `'${name}'`).join(' | ') || 'never';
  const attributeTypes = ({ className, attributes }) =>
    attributes.length
      ? `{ ${attributes.map(({ name, fieldName }) => `'${name}'?: ${className}['${fieldName}']`).join('; ')} }`
      : 'unknown';
  return `${importTypes(tags)}

    /** The properties that a template may set on each tag. */
    export interface GhostProperties {
      ${lines(tags, ({ tagName, className, fields }) => `'${tagName}': Pick<${className}, ${keys(fields)}>;`)}
    }

    /** The attributes whose names differ from their properties'. */
    export interface GhostAttributes {
      ${lines(tags, (tag) => `'${tag.tagName}': ${attributeTypes(tag)};`)}
    }`;
}

function reactEvents(tags) {
  const events = [...new Set(tags.flatMap((tag) => tag.events))].sort();
  return `import type { CamelCaseListeners } from '../bindings/props.js';

    export const EVENTS: Record<keyof CamelCaseListeners, string> = {
      ${lines(events, (event) => `on${pascalCase(event)}: '${event}',`)}
    };`;
}

/** What a component's module exports beside the wrapper. */
const REACT_EXTRAS = {
  'ghost-file': 'export { FileView as File, type FileViewProps as FileProps };',
  'ghost-message': "export { MessageBody } from '../react/message-body.js';",
  'ghost-message-parts': "export type { PartRenderer, PartRenderers } from '../react/renderers.js';",
};

/** The components that are not named after their class, because that name would shadow a global of the browser. */
const REACT_NAMES = { 'ghost-file': 'FileView' };

function reactComponent({ tagName, className, from }) {
  const name = REACT_NAMES[tagName] ?? className.replace('Ghost', '');
  return `'use client';

    import { ${className} } from '${from}';
    import { wrap, type GhostComponent, type GhostProps } from '../react/wrap.js';

    export type ${name}Props = GhostProps<'${tagName}'>;
    export const ${name}: GhostComponent<'${tagName}'> = wrap('${tagName}', ${className});
    ${REACT_EXTRAS[tagName] ?? ''}`;
}

function angularDirective({ tagName, className, fields }) {
  const inputs = fields.map(({ name }) => `'${name}'`).join(', ');
  // An attribute without a value, such as `disabled`, is checked as an empty string.
  const typeOf = (field) => `${className}['${field.name}']${field.type?.text === 'boolean' ? " | ''" : ''}`;
  return `@Directive({ selector: '${tagName}', inputs: [${inputs}] })
    export class ${className}Tag extends TagDirective {
      ${lines(fields, (field) => `declare ${field.name}: ${typeOf(field)};`)}
    }\n`;
}

function angularDirectives(tags) {
  const names = tags.map(({ className }) => `${className}Tag`);
  return `import { Directive } from '@angular/core';
    ${importTypes(tags)}
    import { TagDirective } from './tag-directive.js';

    ${lines(tags, angularDirective)}
    /** Put it in a component's \`imports\`, in place of \`CUSTOM_ELEMENTS_SCHEMA\`, to have its template checked. */
    export const GHOST_TAGS = [${names.join(', ')}] as const;`;
}

async function formatted(name, code) {
  const filepath = join(root, name);
  return format(HEADER + code, { ...(await resolveConfig(filepath)), filepath });
}

/** What the framework bindings know of each tag in a custom-elements manifest, as the path and the text of each file. */
export function frameworkFiles(manifest) {
  const tags = tagsOf(manifest);
  const files = [
    ['src/bindings/elements.ts', properties(tags)],
    ['src/react/events.ts', reactEvents(tags)],
    ['src/angular/directives.ts', angularDirectives(tags)],
    ...tags.map((tag) => [`src/components/${tag.shortName}.ts`, reactComponent(tag)]),
  ];
  return Promise.all(files.map(async ([name, code]) => [name, await formatted(name, code)]));
}
