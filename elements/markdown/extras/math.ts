import temml from 'temml';
import { h, type ViewNode } from '../dom/node.js';

interface TemmlNode {
  type?: string;
  text?: string;
  attributes?: Record<string, string | number>;
  classes?: string[];
  style?: Record<string, string | number>;
  children?: TemmlNode[];
}

// A few definitions can expand to millions of symbols.
const DEFINITION = /\\(?:[gex]?def|(?:future)?let|(?:re)?newcommand|providecommand)(?![a-z])/i;
const MAX_DEPTH = 128;

function describe(node: TemmlNode, depth: number): ViewNode[] {
  if (depth > MAX_DEPTH) throw new RangeError();
  if (node.text !== undefined) return [node.text];
  const children = node.children?.flatMap((child) => describe(child, depth + 1)) ?? [];
  if (!node.type) return children;
  const attributes: Record<string, string | undefined> = {
    class: node.classes?.join(' ') || undefined,
    style:
      Object.entries(node.style ?? {})
        .map(([name, value]) => `${name.replace(/[A-Z]/g, '-$&').toLowerCase()}:${value}`)
        .join(';') || undefined,
  };
  for (const [name, value] of Object.entries(node.attributes ?? {})) {
    if (name !== 'href' && name !== 'id') attributes[name] = String(value);
  }
  return [h(node.type, attributes, children)];
}

/** The formula as MathML, or nothing if it is not valid. */
export function typeset(tex: string, displayMode: boolean): ViewNode | undefined {
  if (DEFINITION.test(tex)) return undefined;
  try {
    const options = { displayMode, throwOnError: true, maxSize: [20, 200] as [number, number], wrap: 'tex' as const };
    return describe(temml.__renderToMathMLTree(tex, options) as TemmlNode, 0)[0];
  } catch {
    return undefined;
  }
}
