/** One end of a selection, also as a count of characters, which outlives the node. */
interface Boundary {
  readonly node: Node;
  readonly offset: number;
  readonly scope?: Element | null;
  readonly count: number;
}

// Asking for the selection can force a layout, so updates ask only while something is selected.
let selecting = false;
const noteSelection = () => (selecting = getSelection()?.type === 'Range');

export function watchSelection(): void {
  noteSelection();
  document.addEventListener('selectionchange', noteSelection);
}

function selectedIn(root: ShadowRoot): StaticRange | undefined {
  try {
    return getSelection()?.getComposedRanges({ shadowRoots: [root] })[0];
  } catch {
    // Older browsers lack the method or these options. There, a selection survives only in nodes that stay.
    return undefined;
  }
}

function measure(root: ShadowRoot, node: Node, offset: number): Boundary {
  const scope = root.contains(node) ? node.parentElement?.closest('.root, .root > .group') : undefined;
  const before = new Range();
  if (scope) {
    before.setStart(scope, 0);
    before.setEnd(node, offset);
  }
  return { node, offset, scope, count: before.toString().length };
}

/** Where `words` now stand nearest to `count`. Syntax before them may have appeared or gone. */
function nearest(text: string, words: string, count: number): number {
  const places = [text.indexOf(words, count), text.lastIndexOf(words, count)].filter((place) => place >= 0);
  return places.sort((a, b) => Math.abs(a - count) - Math.abs(b - count))[0] ?? count;
}

/** Finds the boundary again by the selected words next to it. */
function find({ node, offset, scope, count }: Boundary, words: string, isEnd: boolean): [Node, number] {
  if (!scope) return [node, offset];
  const length = isEnd ? words.length : 0;
  let left = nearest(scope.textContent, words, count - length) + length;
  const walker = document.createTreeWalker(scope, NodeFilter.SHOW_TEXT);
  for (let text; (text = walker.nextNode() as Text | null); left -= text.length) {
    if (left < text.length || (isEnd && left === text.length)) return [text, left];
  }
  return [scope, scope.childNodes.length];
}

/**
 * Runs `change`, and puts the selection back if that replaced the nodes under it,
 * as when a list turns loose, a link resolves or code gains its colours.
 */
export function keepSelection(root: ShadowRoot, change: () => void): void {
  const range = selecting && selectedIn(root);
  if (!range || range.collapsed) return change();
  const start = measure(root, range.startContainer, range.startOffset);
  const end = measure(root, range.endContainer, range.endOffset);
  const selection = getSelection()!;
  const backward = selection.direction === 'backward';
  const textBefore = ({ node, offset }: Boundary) => node.isConnected && node.nodeValue?.slice(0, offset);
  const [startText, endText] = [textBefore(start), textBefore(end)];
  const inOneNode = start.node === end.node;
  const startWords = start.node.nodeValue?.slice(start.offset, inOneNode ? end.offset : undefined) ?? '';
  const endWords = end.node.nodeValue?.slice(inOneNode ? start.offset : 0, end.offset) ?? '';
  change();
  if (textBefore(start) === startText && textBefore(end) === endText) return;
  const from = find(start, startWords, false);
  const to = find(end, endWords, true);
  if (backward) selection.setBaseAndExtent(...to, ...from);
  else selection.setBaseAndExtent(...from, ...to);
}
