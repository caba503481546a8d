// What goes to the clipboard: the content, with formulas as TeX, and none of the kit's frames, buttons or styles.
import { h, joinText, type Attributes, type ViewElement, type ViewNode } from '../dom/node.js';
import { serialize } from '../dom/serialize.js';

const BLOCK = /^(?:p|h[1-6]|[uo]l|li|blockquote|pre|hr|table|thead|tbody|tr|t[hd]|details|summary)$/;
const INLINE = /^(?:a|img|br|code|strong|em|del|[biu]|su[bp]|kbd|mark)$/;
const KEPT_ATTRIBUTES = ['href', 'src', 'alt', 'title', 'start', 'value', 'align'];

/** The edge of a box whose element is dropped. It becomes a line break where it parts two runs of text. */
const EDGE = h('br');

const hasClass = ({ attributes }: ViewElement, name: string) => !!attributes.class?.split(' ').includes(name);
const isBlock = (node: ViewNode) => typeof node !== 'string' && BLOCK.test(node.tag);
const isInText = (node: ViewNode | undefined) => !!node && !isBlock(node) && (node as ViewElement).tag !== 'br';

function keptAttributes(attributes: Attributes): Attributes {
  const kept = Object.fromEntries(KEPT_ATTRIBUTES.map((name) => [name, attributes[name]]));
  return { ...kept, href: kept.href && (URL.parse(kept.href, document.baseURI)?.href ?? kept.href) };
}

/** An image that the reader has not allowed becomes a link, so that pasting it requests nothing. */
function placeholderAsLink({ attributes: { value }, children }: ViewElement): ViewNode[] {
  const label = children.filter((child) => (child as ViewElement).tag !== 'small').flatMap(convert);
  return value?.startsWith('http') ? [h('a', { href: value }, label)] : label;
}

function convert(node: ViewNode): ViewNode[] {
  if (typeof node === 'string') return [node];
  const { tag, attributes, children } = node;
  const tex = attributes['data-tex'];
  if (tex) return hasClass(node, 'display') ? [EDGE, tex, EDGE] : [tex];
  if (hasClass(node, 'placeholder')) return placeholderAsLink(node);
  if (tag === 'input')
    return attributes.type === 'checkbox' ? [attributes.checked === undefined ? '[ ] ' : '[x] '] : [];
  if (tag === 'button' || tag === 'svg' || ['code-header', 'back', 'unseen'].some((name) => hasClass(node, name)))
    return [];
  const mark = tag === 'sup' && children.find((child) => typeof child !== 'string' && hasClass(child, 'mark'));
  if (mark) return ['[', ...(mark as ViewElement).children, ']'];
  if (BLOCK.test(tag) || INLINE.test(tag)) return [h(tag, keptAttributes(attributes), toPortable(children))];
  const content = children.flatMap(convert);
  return tag === 'div' ? [EDGE, ...content, EDGE] : content;
}

export function toPortable(nodes: readonly ViewNode[]): ViewNode[] {
  const portable: ViewNode[] = [];
  let atEdge = false;
  for (const node of joinText(nodes.flatMap(convert))) {
    const last = portable.at(-1);
    if (node === EDGE) atEdge = true;
    // The white space between the boxes of a template shows nowhere.
    else if (!(typeof node === 'string' && (atEdge || (last && isBlock(last))) && !node.trim())) {
      if (atEdge && isInText(last) && isInText(node)) portable.push(h('br'));
      portable.push(node);
      atEdge = false;
    }
  }
  return portable;
}

function textOfElement({ tag, attributes, children }: ViewElement): string {
  if (tag === 'br') return '\n';
  if (tag === 'img') return attributes.alt ?? '';
  if (tag === 'tr') return children.map((cell) => toText([cell]).replaceAll('\n', ' ')).join('\t');
  // Without its sign, a power would read as another number.
  if (tag === 'sup') return toText(children).replace(/^(?=[-−+]?\d|[a-z]$)/, '^');
  return toText(children, /^(?:[uo]l|li|table|thead|tbody)$/.test(tag) ? '\n' : '\n\n');
}

/** Portable nodes as plain text. `gap` stands between blocks. */
export function toText(nodes: readonly ViewNode[], gap = '\n\n'): string {
  const runs: string[] = [];
  nodes.forEach((node, index) => {
    const text = typeof node === 'string' ? node : textOfElement(node);
    const continues = index && !isBlock(node) && !isBlock(nodes[index - 1]!);
    runs.push(continues ? runs.pop()! + text : text);
  });
  return runs.filter(Boolean).join(gap);
}

export const toHtml = (nodes: readonly ViewNode[]) => nodes.map(serialize).join('');
