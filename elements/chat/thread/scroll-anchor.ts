import { offsetWithin } from './measure.js';
import type { Row } from './row.js';

function childrenOf(element: Element): Iterable<Element> {
  return element instanceof HTMLSlotElement
    ? element.assignedElements({ flatten: true })
    : (element.shadowRoot ?? element).children;
}

function holdsText(element: Element): boolean {
  return !element.shadowRoot && [...element.childNodes].some((node) => node instanceof Text && node.data.trim());
}

/** The path from `element` down to the first line of content that ends below `y`, if it has one. */
function pathBelow(element: Element, y: number): Element[] | undefined {
  const box = element.getBoundingClientRect();
  if (box.height && box.bottom <= y) return undefined;
  const { display, position } = getComputedStyle(element);
  // What floats over the text does not move with it.
  if ((!box.height && display !== 'contents') || (position !== 'static' && position !== 'relative')) return undefined;
  const own = box.height ? [element] : [];
  const children = holdsText(element) || element instanceof SVGElement ? [] : [...childrenOf(element)];
  if (!children.length) return own.length ? own : undefined;
  for (const child of children) {
    const path = pathBelow(child, y);
    if (path) return [...own, ...path];
  }
  return undefined;
}

/** What the reader is looking at. It tells how far changes of layout have moved that, which not every engine corrects. */
export class ScrollAnchor {
  private readonly row: Row;
  private readonly rowElement: Element;
  /** How far down its row the line is. This is all that carries over when the row changes form. */
  private readonly fraction: number;
  private readonly linePosition: number;
  private readonly path: { element: Element; position: number }[];
  private applied = 0;

  /** Anchors at the height `y` of the window, in the first of `rows` that has content below it. */
  constructor(
    private readonly content: Element,
    rows: readonly Row[],
    y: number,
  ) {
    let path: Element[] | undefined;
    this.row = rows.find((row) => (path = pathBelow(row.element, y))) ?? rows[0]!;
    this.rowElement = this.row.element;
    const { top, height } = this.rowElement.getBoundingClientRect();
    this.fraction = Math.min(1, Math.max(0, (y - top) / height || 0));
    this.linePosition = offsetWithin(this.content, this.rowElement, this.fraction);
    this.path = (path ?? [this.rowElement]).map((element) => ({
      element,
      position: offsetWithin(this.content, element),
    }));
  }

  /** How far the anchor has moved within the content, less what has been made up for. */
  get shift(): number {
    const { element } = this.row;
    if (element !== this.rowElement)
      return element.isConnected
        ? offsetWithin(this.content, element, this.fraction) - this.linePosition - this.applied
        : 0;
    const deepest = this.path.findLast((step) => step.element.getClientRects().length);
    return deepest ? offsetWithin(this.content, deepest.element) - deepest.position - this.applied : 0;
  }

  /** Records a correction. The browser rounds scroll positions, and the remainder is owed to the next one. */
  recordCorrection(distance: number): void {
    this.applied += distance;
  }
}
