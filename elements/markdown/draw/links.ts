import { isLocal, LINK_REL, safeHref } from '../../shared/base/url.js';
import { h, type ViewNode } from '../dom/node.js';
import { extras } from '../extras/lazy.js';
import type { DrawContext } from './context.js';

/** A definition could otherwise repeat a huge address in thousands of links. */
const LONGEST_HREF = 8192;

export const ENTITY = /&(?:#\d{1,7}|#x[\da-f]{1,6}|[a-z][a-z\d]{1,31});/gi;
const COMMON_ENTITIES: Record<string, string | undefined> = {
  '&amp;': '&',
  '&lt;': '<',
  '&gt;': '>',
  '&quot;': '"',
  '&#39;': "'",
  '&nbsp;': '\xa0',
};

export function decodeEntities(text: string, { memo }: Pick<DrawContext, 'memo'>): string {
  return text.replace(
    ENTITY,
    (entity) => COMMON_ENTITIES[entity] ?? memo.use(extras.entities)?.decodeHTMLStrict(entity) ?? entity,
  );
}

/** A link, or only its label if the address is not allowed. */
export function drawLink(
  address: string,
  title: string | undefined,
  label: ViewNode[],
  { features }: DrawContext,
): ViewNode[] {
  const href = address.length > LONGEST_HREF ? undefined : safeHref(address.replaceAll('\\', '%5C'));
  if (href === undefined) return label;
  const target = href.startsWith('#') || (features.has('same-tab') && isLocal(href)) ? undefined : '_blank';
  return [h('a', { part: 'link', href, title, target, rel: LINK_REL }, label)];
}
