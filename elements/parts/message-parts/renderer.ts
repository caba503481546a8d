import type { TemplateResult } from 'lit';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart, ToolPart } from '../../../runtime/model/parts.js';
import type { ArtifactContext } from './artifact.js';
import type { Callback, DataOf, DataPartOf, MetadataOf, ToolPartOf, ToolsOf } from './message-types.js';

export interface MessageContext<Metadata = unknown> {
  readonly message: ChatMessage & { readonly metadata?: Metadata };
  readonly parts: readonly ChatPart[];
}

export interface PartContext<Part extends ChatPart = ChatPart, Metadata = unknown> extends MessageContext<Metadata> {
  readonly index: number;
  /** `parts[index]`. */
  readonly part: Part;
}

/** The call on an approval's card. */
export interface ApprovalContext {
  /** Its `input` has the reader's edits. */
  readonly part: ToolPart;
  /** The sub-agent that asks. */
  readonly agent?: string;
}

/** A fenced block in Markdown. */
export interface CodeContext {
  readonly code: string;
  /** In lower case. */
  readonly language: string;
  /** All that follows the opening marks, such as `js title="app.js"`. */
  readonly info: string;
  /** The fence has not closed yet, and `code` may grow. */
  readonly streaming: boolean;
}

/** What stands in a part's place: the mounted view, nothing, or what would draw the part without that view. */
export type Showing = 'view' | 'nothing' | 'default';

/** A view with a life of its own, such as a framework's component. It is mounted once and then updated. */
export interface CustomView<Context> {
  /** Give one to a view that is written anew on each render. Under the same `key`, the same code in `mount` is not mounted again. */
  readonly key?: unknown;
  /** The view shows until it calls `show` with another choice. It stays mounted, and is updated, whatever it chooses. */
  mount(container: HTMLElement, context: Context, show: (showing: Showing) => void): void;
  update?(container: HTMLElement, context: Context): void;
  /** If it returns a promise, the container stays in the page, unseen, until that settles. */
  dispose?(container: HTMLElement): unknown;
}

/** `undefined` falls back to the default view, and `null` hides the part. A string is shown as text. */
export type Rendered<Context> = CustomView<Context> | TemplateResult | Node | string | null | undefined;

export type Renderer<Context> = CustomView<Context> | Callback<Context, Rendered<Context>> | null;
export type PartRenderer<Part extends ChatPart = ChatPart, Metadata = unknown> = Renderer<PartContext<Part, Metadata>>;

/** What the renderer of a named tool or data part is given. */
export type ToolContext<Message, Name extends keyof ToolsOf<Message>> = PartContext<
  ToolPartOf<Message, Name>,
  MetadataOf<Message>
>;
export type DataContext<Message, Name extends keyof DataOf<Message>> = PartContext<
  DataPartOf<Message, Name>,
  MetadataOf<Message>
>;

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
  /** Adds to an approval's card, above its buttons. */
  readonly approval?: Renderer<ApprovalContext>;
};

/** The renderers that may draw a part, the most specific first. */
export function renderersFor(renderers: PartRenderers, part: ChatPart): (PartRenderer | undefined)[] {
  const named =
    part.type === 'tool'
      ? renderers[`tool:${part.toolName}`]
      : part.type === 'data'
        ? renderers[`data:${part.name}`]
        : undefined;
  return [named, renderers[part.type]] as (PartRenderer | undefined)[];
}
