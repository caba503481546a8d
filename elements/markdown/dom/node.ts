export type Attributes = Readonly<Record<string, string | undefined>>;

/** An element described without a DOM. It is never changed, so the same object means the same content. */
export interface ViewElement {
  readonly tag: string;
  readonly attributes: Attributes;
  readonly children: readonly ViewNode[];
  /** Texts that are too long to copy into an attribute for each token. A server writes them as attributes. */
  readonly properties?: Attributes;
  /** Runs once on a new element, in the browser only. */
  readonly setUp?: (element: Element) => void;
}

export type ViewNode = string | ViewElement;

const NONE = {};

export function h(tag: string, attributes: Attributes = NONE, children: readonly ViewNode[] = []): ViewElement {
  return { tag, attributes, children };
}

/** Joins neighbouring strings, so that a run of text is one text node however it was found. */
export function joinText(nodes: readonly ViewNode[]): ViewNode[] {
  const joined: ViewNode[] = [];
  let text = '';
  for (const node of nodes) {
    if (typeof node === 'string') {
      text += node;
      continue;
    }
    if (text) joined.push(text);
    text = '';
    joined.push(node);
  }
  if (text) joined.push(text);
  return joined;
}
