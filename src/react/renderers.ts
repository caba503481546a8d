import { createElement, type FunctionComponent, type ReactNode } from 'react';
import type {
  CustomView,
  MessageContext,
  PartContext,
  PartRenderers as ElementRenderers,
} from '../../elements/parts/message-parts/renderer.js';
import { isRecord, reuse } from '../../runtime/equal.js';
import type { ChatPart, DataPart, ToolPart } from '../../runtime/model/parts.js';
import type { Portals } from './portals.js';

type Renderer<Context> = ((context: Context) => ReactNode) | CustomView<Context> | null;

/** A component, or a function that returns a node: `undefined` for the default view, and `null` for none. */
export type PartRenderer<Part extends ChatPart = ChatPart> = Renderer<PartContext<Part>>;

/** By part type, or as `tool:NAME` and `data:NAME`, which come first. `actions` adds to a message's buttons. */
export type PartRenderers = { readonly [Part in ChatPart as Part['type']]?: PartRenderer<Part> } & {
  readonly [name: `tool:${string}`]: PartRenderer<ToolPart> | undefined;
  readonly [name: `data:${string}`]: PartRenderer<DataPart> | undefined;
  readonly actions?: Renderer<MessageContext>;
};

type Draw = (context: MessageContext) => ReactNode;

/**
 * The element must know at once whether a part is left to its default view, and an inline function is a new one in
 * each render, which as a component would lose its state. So a function is called directly wherever that works.
 */
function nodeOf(renderer: Draw, context: MessageContext): ReactNode {
  try {
    return renderer(context);
  } catch {
    // A hook throws outside React. Any other fault throws again, under the error boundary.
    return createElement(renderer as FunctionComponent<MessageContext>, context);
  }
}

/** What the element calls in place of a React renderer. */
interface Relay {
  renderer: Draw;
  isCalled?: boolean;
  readonly call: (context: MessageContext) => unknown;
}

function createRelay(renderer: Draw, portals: Portals): Relay {
  const relay: Relay = {
    renderer,
    call(context) {
      relay.isCalled = true;
      const node = nodeOf(relay.renderer, context);
      return node === undefined || node === null ? node : portals.viewOf(node, context);
    },
  };
  return relay;
}

/**
 * Makes the function that translates committed React renderers for an element. Inline ones are new for each token, so
 * the element gets a new object only when a renderer that it has called is replaced.
 */
export function createTranslator(portals: Portals): (renderers?: PartRenderers) => ElementRenderers | undefined {
  const relays = new Map<string, Relay>();
  let last: ElementRenderers | undefined;

  function translate(name: string, given: unknown): unknown {
    if (!given || (isRecord(given) && 'mount' in given)) return given;
    const renderer = given as Draw;
    let relay = relays.get(name);
    if (!relay || (relay.isCalled && relay.renderer !== renderer))
      relays.set(name, (relay = createRelay(renderer, portals)));
    relay.renderer = renderer;
    return relay.call;
  }

  return (renderers) => {
    for (const name of relays.keys()) if (!renderers || !(name in renderers)) relays.delete(name);
    const entries = renderers && Object.entries(renderers).map(([name, given]) => [name, translate(name, given)]);
    return (last = reuse(last, entries && (Object.fromEntries(entries) as ElementRenderers)));
  };
}
