// Footnote marks, numbered source markers, and the definitions that they lead to.
import type { Tokens } from 'marked';
import { h, joinText, type ViewNode } from '../dom/node.js';
import type { Block } from '../parse/blocks.js';
import type { DrawContext, DrawnSpan } from './context.js';
import { decodeEntities, drawLink } from './links.js';

/** `[1]` or `[1, 2]`, unless it is the label of a link. Another marker may follow it. */
const SOURCE_MARKER = /^\[(\d{1,3}(?:, ?\d{1,3})*)\](?!\(|\[(?!\d{1,3}[,\]]|\^))/;

/**
 * The mark of a footnote. A stream numbers it at once, since notes come last. If the note never comes, a numbered mark
 * or one after a sentence stays a mark, and anything else may be a regular expression, such as `x[^abc]`.
 */
export function drawFootnoteMark(label: string, before: string, context: DrawContext): ViewNode | undefined {
  const isDefined = !!context.lookUp(label);
  const mayBeMark = /\S$/.test(before) && /^\^\w+$/.test(label);
  const isSurelyMark = /^\^[1-9]\d?$/.test(label) || (mayBeMark && /\p{L}[.,;!?。]$/u.test(before));
  if (!isDefined && !isSurelyMark && !(mayBeMark && context.streaming)) return undefined;
  const numbers = context.footnoteNumbers;
  if (!numbers.has(label)) numbers.set(label, numbers.size + 1);
  const number = String(numbers.get(label));
  const href = isDefined ? `#note-${number}` : undefined;
  return h('sup', undefined, [h('a', { part: href && 'link', class: 'mark', href }, [number])]);
}

function drawLinkTo({ href, title }: Tokens.Def, label: string, context: DrawContext): ViewNode[] {
  return drawLink(decodeEntities(href, context), decodeEntities(title ?? '', context) || undefined, [label], context);
}

/** A numbered marker keeps its brackets, and each number leads to its own source. CommonMark reads `[1][2]` as one link. */
export function drawSourceMarker(source: string, context: DrawContext): DrawnSpan | undefined {
  const [raw, numbers = ''] = SOURCE_MARKER.exec(source) ?? [];
  if (!raw) return undefined;
  const link = (number: string, label: string) => {
    const definition = context.lookUp(number)?.token as Tokens.Def | undefined;
    return definition ? drawLinkTo(definition, label, context) : [label];
  };
  if (!numbers.includes(',')) return { raw, nodes: link(numbers, raw) };
  return { raw, nodes: raw.split(/(\d+)/).flatMap((part, index) => (index % 2 ? link(part, part) : [part])) };
}

const foldLabel = (label: string) => label.trim().replace(/\s+/g, ' ').toUpperCase();

/** The labels that stand in brackets outside a definition. A numbered marker such as `[1]` cites its source, and does not replace it. */
function findMentions(source: string): Set<string> {
  const labels =
    source.match(/(?<=(?:\D|\d{4})\]\[)\d+(?=\])|(?<=\[)(?!\d+\])(?:\\.|[^[\]\\]){1,999}(?=\](?!:))/g) ?? [];
  return new Set(labels.map(foldLabel));
}

/**
 * A definition that no link uses is still something that the model wrote: a list of sources, or `[Alice]: Hello`.
 * One with a relative address stays hidden, as does the comment `[//]: # (text)`.
 */
export function drawDefinition({ token }: Block, context: DrawContext): ViewNode[] {
  const definition = token as Tokens.Def;
  const { raw, href, tag } = definition;
  if (/^(?:[/#]|$)/.test(href) || context.isMentioned(foldLabel(tag), findMentions)) return [];
  const text = raw.trim();
  const at = /^https?:/i.test(href) ? text.indexOf(href) : -1;
  const content =
    at < 0 ? [text] : [text.slice(0, at), ...drawLinkTo(definition, href, context), text.slice(at + href.length)];
  return [h('p', { part: 'paragraph', class: 'definition', dir: 'auto' }, joinText(content))];
}
