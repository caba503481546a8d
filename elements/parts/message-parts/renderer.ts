import type { TemplateResult } from 'lit';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { ChatPart, DataPart, ToolPart } from '../../../runtime/model/parts.js';

export interface MessageContext {
  readonly message: ChatMessage;
  readonly parts: readonly ChatPart[];
}

export interface PartContext<Part extends ChatPart = ChatPart> extends MessageContext {
  readonly index: number;
  /** `parts[index]`. */
  readonly part: Part;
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
  dispose?(container: HTMLElement): void;
}

/** `undefined` falls back to the default view, and `null` hides the part. A string is shown as text. */
export type Rendered<Context> = CustomView<Context> | TemplateResult | Node | string | null | undefined;

export type Renderer<Context> = CustomView<Context> | ((context: Context) => Rendered<Context>) | null;
export type PartRenderer<Part extends ChatPart = ChatPart> = Renderer<PartContext<Part>>;

/** By part type, or as `tool:NAME` and `data:NAME`, which come first. `code:LANG` draws a fenced block, and `actions` adds to a message's buttons. */
export type PartRenderers = { readonly [Part in ChatPart as Part['type']]?: PartRenderer<Part> } & {
  readonly [name: `tool:${string}`]: PartRenderer<ToolPart> | undefined;
  readonly [name: `data:${string}`]: PartRenderer<DataPart> | undefined;
  readonly [name: `code:${string}`]: Renderer<CodeContext> | undefined;
  readonly actions?: Renderer<MessageContext>;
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
