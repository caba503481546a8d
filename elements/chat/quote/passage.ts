import { ContextEvent } from '@lit/context';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatRuntimeStore } from '../../../runtime/model/snapshot.js';
import { toPortable, toText } from '../../markdown/copy/portable.js';
import { Bounds, readElement } from '../../markdown/copy/read.js';
import { ancestorsOf, commonAncestor, readRange } from '../../markdown/copy/selection.js';
import { isSupported } from '../../shared/controllers/capabilities.js';
import { chatRuntimeContext } from '../../shared/controllers/context.js';
import type { AidContext } from '../aids/context.js';

/** Text that is selected in a reply. */
export interface Passage {
  readonly text: string;
  readonly range: StaticRange;
  readonly thread: Element;
}

type StoreHolder = Element & { readonly store?: ChatRuntimeStore };

const around = (node: Node, tag: string) => ancestorsOf(node).find(({ localName }) => localName === tag);

/** The selection, if it starts in a reply and stays in that reply's thread. It reads as it would be copied, with formulas as TeX. */
export function selectedPassage(): Passage | undefined {
  const selection = getSelection();
  const range = selection && 'getComposedRanges' in selection && readRange(selection);
  if (!range || range.collapsed) return undefined;
  const view: (Element & { message?: ChatMessage }) | undefined = around(range.startContainer, 'ghost-message');
  const thread = view && around(view, 'ghost-thread');
  const common = commonAncestor(range);
  if (!thread || !common || view.message?.actor !== 'assistant') return undefined;
  // A triple click on a reply's last paragraph ends the selection at whatever comes next, which may be outside the thread.
  const scope = around(common, 'ghost-markdown') ?? (around(common, 'ghost-thread') ? common : view);
  const text = toText(toPortable(readElement(scope, new Bounds(range))));
  return text.trim() ? { text: text.replace(/^\s*\n/, '').trimEnd(), range, thread } : undefined;
}

/** The boxes of the lines that the passage begins and ends on. A range cannot span shadow roots, so each end is measured alone. */
export function boxesOf({ range }: Passage): DOMRect[] {
  const { startContainer, startOffset, endContainer, endOffset } = range;
  const live = new Range();
  try {
    live.selectNodeContents(startContainer);
    live.setStart(startContainer, startOffset);
    const isInOneRoot = startContainer.getRootNode() === endContainer.getRootNode();
    if (isInOneRoot) live.setEnd(endContainer, endOffset);
    const boxes = [...live.getClientRects()];
    if (!isInOneRoot && endContainer instanceof Text) {
      live.setStart(endContainer, 0);
      live.setEnd(endContainer, endOffset);
      boxes.push(...live.getClientRects());
    }
    return boxes.filter(({ width }) => width);
  } catch {
    // A reply that streams has rewritten the text, and the selection is about to be read again.
    return [];
  }
}

function storeOf(element: StoreHolder): ChatRuntimeStore | undefined {
  let provided: ChatRuntimeStore | undefined;
  element.dispatchEvent(new ContextEvent(chatRuntimeContext, element, (store) => (provided = store)));
  return element.store ?? provided;
}

/** The composer that writes to the passage's thread: one with the same store, and of several the nearest. */
export function composerFor({ thread }: Passage, composers: readonly AidContext[]): AidContext | undefined {
  const store = storeOf(thread);
  const aroundThread = ancestorsOf(thread);
  const distanceOf = ({ host }: AidContext) => {
    const aroundHost = ancestorsOf(host);
    return aroundThread.findIndex((element) => aroundHost.includes(element));
  };
  const writesToThread = (composer: AidContext) => {
    const send = composer.store()?.getSnapshot().capabilities.send;
    if (!composer.input.offsetWidth || storeOf(composer.host) !== store) return false;
    return send ? isSupported(send) : composer.host.parentNode === thread.parentNode;
  };
  return composers.filter(writesToThread).sort((a, b) => distanceOf(a) - distanceOf(b))[0];
}
