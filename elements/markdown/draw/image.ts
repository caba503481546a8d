import type { Tokens } from 'marked';
import { hostName, safeHref } from '../../shared/base/url.js';
import { IMAGE } from '../../shared/theme/icons.js';
import { h, type ViewNode } from '../dom/node.js';
import type { DrawContext } from './context.js';

function plainText(node: ViewNode): string {
  if (typeof node === 'string') return node;
  return node.attributes.alt ?? (node.tag === 'br' ? ' ' : node.children.map(plainText).join(''));
}

/** The address in full, so that a policy judges what would really be requested. */
function imageUrl(address: string): string | undefined {
  if (/^(data:image\/|blob:)/i.test(address)) return address;
  if (!safeHref(address) || /^\s*(mailto|tel):/i.test(address)) return undefined;
  const base = globalThis.document?.baseURI;
  return URL.canParse(address, base) ? new URL(address, base).href : address;
}

const IMAGE_ICON = h('svg', { class: 'icon', viewBox: '0 0 24 24', 'aria-hidden': 'true' }, [h('path', { d: IMAGE })]);

/** An image if it is allowed, and otherwise a placeholder. Inside a link, the placeholder is no button. */
export function drawImage(
  { href, title }: Pick<Tokens.Image, 'href' | 'title'>,
  label: ViewNode[],
  inLink: boolean,
  context: DrawContext,
): ViewNode {
  const alt = label.map(plainText).join('');
  const src = imageUrl(href);
  if (!src) return alt;
  if (context.showsImage(src)) {
    // The policy is set before the address, which starts the request.
    return h('img', {
      part: 'image',
      referrerpolicy: 'no-referrer',
      tabindex: '-1',
      alt,
      title: title || undefined,
      src,
    });
  }
  const host = hostName(src);
  const content = [IMAGE_ICON, h('span', undefined, [alt || context.text('image')])];
  if (host) content.push(h('small', undefined, [inLink ? host : context.text('loadImage', { host })]));
  const attributes = { part: 'image-placeholder', class: 'placeholder' };
  return inLink ? h('span', attributes, content) : h('button', { ...attributes, type: 'button', value: src }, content);
}
