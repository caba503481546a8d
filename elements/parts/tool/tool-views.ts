import type { ToolPart } from '../../../runtime/model/parts.js';
import type { Callback, ToolPartOf, ToolsOf } from '../message-parts/message-types.js';
import type { PlanItem } from '../plan/items.js';

export interface TerminalContent {
  readonly command?: string;
  /** It may hold ANSI codes. */
  readonly output?: string;
  readonly exitCode?: number;
}

/** A unified `patch`, or the texts `oldText` and `newText`. */
export interface DiffContent {
  readonly path?: string;
  readonly patch?: string;
  readonly oldText?: string;
  readonly newText?: string;
  /** The texts are a piece of the file, so their line numbers are not known. */
  readonly excerpt?: boolean;
}

export interface CodeContent {
  readonly code: string;
  /** The default is the extension of `path`. */
  readonly language?: string;
  readonly path?: string;
}

export interface PlanContent {
  readonly items: readonly PlanItem[];
}

/** What each view is given. */
export interface ViewContents {
  readonly terminal: TerminalContent;
  readonly diff: DiffContent;
  readonly code: CodeContent;
  readonly plan: PlanContent;
}

export type ViewName = keyof ViewContents;

/** A view, with what it shows of one call. */
export type CallView = { [Name in ViewName]: { readonly name: Name } & ViewContents[Name] }[ViewName];

export type ToolIconName = 'file' | 'edit' | 'terminal' | 'search' | 'folder' | 'globe' | 'plan' | 'tool';

interface ToolLine<Call> {
  /** The words on the call's line. A function that returns `undefined` leaves the default. */
  readonly label?: string | Callback<Call, string | undefined>;
  /** The name of one of the kit's icons, or the data of an SVG path on a 24 by 24 grid. */
  readonly icon?: ToolIconName | (string & {});
}

type ViewChoice<Call> = {
  [Name in ViewName]: {
    readonly view: Name;
    /** Gives the view's content, or `undefined` for plain input and output. The default reads the usual field names. */
    readonly map?: Callback<Call, ViewContents[Name] | undefined>;
  };
}[ViewName];

/** How the calls of one tool are shown. `view: null` turns off the view that a standard tool has by default. */
export type ToolView<Call extends ToolPart = ToolPart> = ToolLine<Call> &
  (ViewChoice<Call> | { readonly view?: null; readonly map?: undefined });

/** By tool name. `Message` is the AI SDK's `UIMessage` or a `MessageTypes` map, which types each tool's calls. */
export type ToolViews<Message = unknown> = {
  readonly [Name in keyof ToolsOf<Message>]?: ToolView<ToolPartOf<Message, Name>>;
};
