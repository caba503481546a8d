import { createContext, Script } from 'node:vm';
import { extras } from '../../../elements/markdown/extras/lazy.js';
import { MarkdownRenderer } from '../../../elements/markdown/renderer.js';
import { richSyntax } from '../../../elements/markdown/rich-syntax.js';

export { generate, seeded, soup } from '../../elements/markdown/texts.js';

const localizer: any = { version: 0, text: (key) => key };

await Promise.all([extras.math.load(), extras.entities.load()]);

/** The nodes of a text, with every formula typeset. */
export function draw(text, streaming = false, renderer = new MarkdownRenderer('math', richSyntax)) {
  for (;;) {
    const nodes = renderer.render(text, [], { streaming, localizer });
    if (!renderer.context.memo.waits.size) return nodes;
  }
}

export const elementsOf = (nodes) =>
  nodes.flatMap((node) => (typeof node === 'string' ? [] : [node, ...elementsOf(node.children)]));
export const textOf = (nodes) =>
  nodes.map((node) => (typeof node === 'string' ? node : textOf(node.children))).join('');
export const isPlain = (nodes) => nodes[0]?.attributes?.part === 'notice';

const call = new Script('run()');
const context = createContext({});

/**
 * Runs code that might never end or might fill the heap. The caps are far above what any input takes, and only turn a
 * hang or a crash into a failure that names its input.
 */
export function capped(label, run) {
  const heapBefore = process.memoryUsage().heapUsed;
  context.run = run;
  try {
    const result = call.runInContext(context, { timeout: 10_000 });
    if (process.memoryUsage().heapUsed - heapBefore > 2 ** 28) throw new Error('took more than 256 MB');
    return result;
  } catch (error) {
    throw new Error(`${JSON.stringify(label)}: ${error.message}`, { cause: error });
  }
}
