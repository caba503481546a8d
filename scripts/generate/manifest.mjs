import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { create, ts } from '@custom-elements-manifest/analyzer';
import { litPlugin } from '@custom-elements-manifest/analyzer/src/features/framework-plugins/lit/lit.js';
import { entries, root, sourceFiles } from '../build/entries.mjs';

/** The members that only the platform and Lit call, which are no part of an element's API. */
const CALLBACK = /Callback$|^(render|styles|formAssociated|shadowRootOptions)$/;

const published = (source) => `dist/${source.replace(/^\//, '').replace(/\.[jt]s$/, '.js')}`;

/** The tags that the entries register with `define(tag, Class)`. */
export function findTags() {
  return entries().flatMap(({ specifier, source }) => {
    const calls = readFileSync(join(root, source), 'utf8').matchAll(/^define\('([\w-]+)', (\w+)\)/gm);
    return [...calls].map(([, tagName, className]) => ({ tagName, className, specifier, source }));
  });
}

function parse(path) {
  return ts.createSourceFile(path, readFileSync(join(root, path), 'utf8'), ts.ScriptTarget.Latest, true);
}

/** The aliases that stand for a choice of strings, which an editor can then offer for an attribute. */
function findChoices(files) {
  const aliases = files.flatMap((file) => file.statements.filter(ts.isTypeAliasDeclaration));
  const choices = aliases.filter(({ type }) => ts.isUnionTypeNode(type) && type.types.every(ts.isLiteralTypeNode));
  return new Map(choices.map(({ name, type }) => [name.text, type.types.map((one) => one.getText()).join(' | ')]));
}

/** Keeps the public face of a class, with what it inherits as its own. */
function describe(declaration, { tagName, specifier }, choices) {
  const spellOut = (type) => type && { text: type.text.replace(/^\w+/, (name) => choices.get(name) ?? name) };
  const own = (items = []) => items.map((item) => ({ ...item, type: spellOut(item.type), inheritedFrom: undefined }));
  const members = own(declaration.members).filter(
    ({ name, privacy = 'public', static: isStatic }) =>
      privacy === 'public' && !isStatic && /^[a-z]/i.test(name) && !CALLBACK.test(name),
  );
  return {
    kind: 'class',
    customElement: true,
    name: declaration.name,
    tagName,
    description: declaration.description,
    // The specifier that registers the tag and exports its class.
    'x-import': specifier,
    members,
    attributes: own(declaration.attributes).filter(({ fieldName }) => members.some(({ name }) => name === fieldName)),
    events: own(declaration.events)
      .filter(({ name }) => name)
      .map((event) => ({ ...event, type: event.type ?? { text: `GhostEvent<'${event.name}'>` } })),
    slots: own(declaration.slots),
    cssParts: own(declaration.cssParts),
    cssProperties: own(declaration.cssProperties),
    cssStates: own(declaration.cssStates),
  };
}

/** A custom-elements manifest with one module for each entry that registers a tag. */
export function createManifest() {
  const files = sourceFiles()
    .filter((path) => /^(elements|runtime\/model|src\/connect)\//.test(path))
    .map(parse);
  const { schemaVersion, modules } = create({ modules: files, plugins: litPlugin() });
  const choices = findChoices(files);
  const classes = modules.flatMap(({ declarations }) => declarations).filter(({ kind }) => kind === 'class');
  const describeModule = (tag) => {
    const path = published(tag.source);
    const declaration = { name: tag.className, module: path };
    return {
      kind: 'javascript-module',
      path,
      declarations: [
        describe(
          classes.find(({ name }) => name === tag.className),
          tag,
          choices,
        ),
      ],
      exports: [
        { kind: 'js', name: tag.className, declaration },
        { kind: 'custom-element-definition', name: tag.tagName, declaration },
      ],
    };
  };
  return JSON.parse(JSON.stringify({ schemaVersion, modules: findTags().map(describeModule) }));
}
