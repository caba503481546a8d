import temml from 'temml';
import { h, type ViewElement, type ViewNode } from '../dom/node.js';
import { asAligned, repair } from './tex-repairs.js';

interface TemmlNode {
  type?: string;
  text?: string;
  attributes?: Record<string, string | number>;
  classes?: string[];
  style?: Record<string, string | number>;
  children?: TemmlNode[];
}

/** A few definitions can expand to millions of symbols. */
const UNBOUNDED = /\\(?:[gex]?def|(?:future)?let|(?:re)?newcommand|providecommand)(?![a-z])/i;
/** Temml allocates the columns that `alignat` asks for, and the count is the only number that it loops over. */
const LARGE_COLUMN_COUNT = /align(?:ed)?at\*?\s*\}(?!\s*\{\s*\d{1,2}\s*\})/;
/** The name of an environment could hide from the test above behind a comment or a command. */
const OBSCURE_ENVIRONMENT = /\\begin(?![a-z])(?!\s*\{[a-z]+\*?\})/i;
const MAX_DEPTH = 128;
const MAX_NODES = 8000;
/** The longest run of characters that an inline formula may have without a place to wrap. A longer one scrolls. */
const LONGEST_UNBROKEN = 28;

function describe(node: TemmlNode, depth: number, budget: { nodes: number }): ViewNode[] {
  if (depth > MAX_DEPTH || --budget.nodes < 0) throw new RangeError();
  if (node.text !== undefined) return [node.text];
  const children = node.children?.flatMap((child) => describe(child, depth + 1, budget)) ?? [];
  if (!node.type) return children;
  const style = Object.entries(node.style ?? {}).map(
    ([name, value]) => `${name.replace(/[A-Z]/g, '-$&').toLowerCase()}:${value}`,
  );
  const attributes: Record<string, string | undefined> = {
    class: node.classes?.join(' ') || undefined,
    style: style.join(';') || undefined,
  };
  for (const [name, value] of Object.entries(node.attributes ?? {})) {
    if (name !== 'href' && name !== 'id') attributes[name] = String(value);
  }
  return [h(node.type, attributes, children)];
}

function toMathML(tex: string, displayMode: boolean): ViewElement | undefined {
  try {
    const tree = temml.__renderToMathMLTree(tex, {
      displayMode,
      throwOnError: true,
      maxSize: [20, 200],
      wrap: 'tex',
    }) as TemmlNode;
    return describe(tree, 0, { nodes: MAX_NODES })[0] as ViewElement;
  } catch {
    return undefined;
  }
}

const lengthOf = (node: ViewNode): number =>
  typeof node === 'string' ? node.length : node.children.reduce((sum, child) => sum + lengthOf(child), 0);

/** A final answer in words. MathML never wraps text, so each word becomes a formula of its own. */
function drawBoxedSentence(tex: string): ViewElement | undefined {
  const sentence = /^\s*\\boxed\{\s*\\text\{([^{}\\$]+)\}\s*\}\s*$/.exec(tex)?.[1];
  if (!sentence || sentence.length <= LONGEST_UNBROKEN) return undefined;
  const words = sentence.match(/[\u2e80-\ud7af]\p{P}?|[^\s\u2e80-\ud7af]+\s?/gu) ?? [];
  const drawWord = (word: string) => h('math', undefined, [h('mtext', undefined, [word.replace(/\s/, '\xa0')])]);
  return h('span', { class: 'sentence' }, words.map(drawWord));
}

/** WebKit wraps a line only between formulas, so a long one is cut at the places that Temml has chosen. */
function withPlacesToWrap(math: ViewElement): ViewElement[] {
  const isCut =
    math.tag === 'math' &&
    lengthOf(math) > LONGEST_UNBROKEN &&
    math.children.every((part) => (part as ViewElement).tag === 'mrow');
  return isCut ? math.children.map((part) => ({ ...math, children: [part] })) : [math];
}

/** The formula as MathML in its frame, or nothing if it is not valid. */
export function typeset(source: string, display: boolean): ViewElement | undefined {
  if (
    UNBOUNDED.test(source) ||
    OBSCURE_ENVIRONMENT.test(source) ||
    LARGE_COLUMN_COUNT.test(source.replace(/\\end\s*\{[^}]*\}/g, ''))
  )
    return undefined;
  const tex = repair(source);
  // Some environments, and `\tag`, exist only in display math.
  const isBlock = display || /\\tag\b|\\begin\{(?:align|alignat|equation|gather|multline|split)\*?\}/.test(tex);
  const math =
    drawBoxedSentence(source) ??
    toMathML(tex, isBlock) ??
    (tex.includes('&') ? toMathML(asAligned(tex), isBlock) : undefined);
  if (!math) return undefined;
  const scrolls = isBlock || math.children.some((part) => lengthOf(part) > LONGEST_UNBROKEN);
  const className = isBlock ? 'formula display' : scrolls ? 'formula wide' : 'formula';
  return h(
    'span',
    { part: 'math', class: className, dir: 'ltr', tabindex: scrolls ? '0' : undefined },
    scrolls ? [math] : withPlacesToWrap(math),
  );
}
