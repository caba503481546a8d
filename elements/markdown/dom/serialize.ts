import type { ViewNode } from './node.js';

const escape = (text: string) => text.replace(/[&<>"]/g, (character) => `&#${character.charCodeAt(0)};`);

/** The server's counterpart of `patch`. Tag and attribute names are the kit's own, and all else is escaped. */
export function serialize(node: ViewNode): string {
  if (typeof node === 'string') return escape(node);
  const { tag, attributes, properties, children } = node;
  const written = Object.entries({ ...attributes, ...properties }).map(([name, value]) =>
    value === undefined || name === 'style' ? '' : ` ${name}="${escape(value)}"`,
  );
  const start = `<${tag}${written.join('')}>`;
  return /^(br|hr|img|input)$/.test(tag) ? start : `${start}${children.map(serialize).join('')}</${tag}>`;
}
