import type { ReactNode } from 'react';
import type { ArtifactContext } from '../../elements/parts/message-parts/artifact.js';
import type { Callback, DataOf, MetadataOf, ToolsOf } from '../../elements/parts/message-parts/message-types.js';
import type {
  CodeContext,
  CustomView,
  DataContext,
  MessageContext,
  PartContext,
  PartRenderers as ElementRenderers,
  ToolContext,
} from '../../elements/parts/message-parts/renderer.js';
import { isRecord, reuse } from '../../runtime/equal.js';
import type { ChatPart } from '../../runtime/model/parts.js';
import type { RendererComponent } from './part-view.js';
import type { Portals } from './portals.js';

type Renderer<Context> = Callback<Context, ReactNode> | CustomView<Context> | null;

/** A component, which may be an inline function. It returns `undefined` for the default view, and `null` for none. */
export type PartRenderer<Part extends ChatPart = ChatPart, Metadata = unknown> = Renderer<PartContext<Part, Metadata>>;

/**
 * By part type, or as `tool:NAME` and `data:NAME`, which come first. `code:LANG` draws a fenced block, and `actions` adds
 * to a message's buttons. `Message` is the AI SDK's `UIMessage` or a `MessageTypes` map, which types tools, data and metadata.
 */
export type PartRenderers<Message = unknown> = {
  readonly [Part in ChatPart as Part['type']]?: PartRenderer<Part, MetadataOf<Message>>;
} & {
  readonly [Name in keyof ToolsOf<Message> & string as `tool:${Name}`]?: Renderer<ToolContext<Message, Name>>;
} & {
  readonly [Name in keyof DataOf<Message> & string as `data:${Name}`]?: Renderer<DataContext<Message, Name>>;
} & {
  readonly [name: `code:${string}`]: Renderer<CodeContext> | undefined;
  readonly [kind: `artifact:${string}`]: Renderer<ArtifactContext> | undefined;
  readonly actions?: Renderer<MessageContext<MetadataOf<Message>>>;
};

/** A React renderer, with the function that the element is given for it. */
interface TranslatedRenderer {
  renderer: RendererComponent;
  /** Whether the element has drawn any part with `forElement`. */
  isUsed: boolean;
  readonly forElement: (context: MessageContext) => CustomView<MessageContext>;
}

function translateRenderer(renderer: RendererComponent, portals: Portals): TranslatedRenderer {
  const translated: TranslatedRenderer = {
    renderer,
    isUsed: false,
    forElement(context) {
      translated.isUsed = true;
      return portals.viewOf(translated.renderer, context);
    },
  };
  return translated;
}

/**
 * Makes the function that translates committed React renderers for an element. Inline ones are new for each token, so
 * the element gets a new object only when a renderer that it has used is replaced.
 */
export function createTranslator(portals: Portals): (renderers?: PartRenderers) => ElementRenderers | undefined {
  const byName = new Map<string, TranslatedRenderer>();
  let last: ElementRenderers | undefined;

  function translate(name: string, given: unknown): unknown {
    if (!given || (isRecord(given) && 'mount' in given)) return given;
    const renderer = given as RendererComponent;
    let translated = byName.get(name);
    if (!translated || (translated.isUsed && translated.renderer !== renderer)) {
      translated = translateRenderer(renderer, portals);
      byName.set(name, translated);
    }
    translated.renderer = renderer;
    return translated.forElement;
  }

  return (renderers) => {
    for (const name of byName.keys()) if (!renderers || !(name in renderers)) byName.delete(name);
    const entries = renderers && Object.entries(renderers).map(([name, given]) => [name, translate(name, given)]);
    return (last = reuse(last, entries && (Object.fromEntries(entries) as ElementRenderers)));
  };
}
