import { html, nothing } from 'lit';
import { viewParts } from '../../message-parts/parts.js';
import { keyed } from 'lit/directives/keyed.js';
import { isRecord, shallowEqual } from '../../../../runtime/equal.js';
import type { ToolPart } from '../../../../runtime/model/parts.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { LazyController } from '../../../shared/lazy/lazy-controller.js';
import { lazyDiff } from '../../diff/lazy-diff.js';
import { describeCall, type DescribeOptions } from '../../tool/describe-call.js';
import type { CallView } from '../../tool/tool-views.js';

/** A change, as `<ghost-diff>` takes it. */
export interface Change {
  readonly patch?: string;
  readonly oldText?: string;
  readonly newText?: string;
  readonly path?: string;
  readonly excerpt?: boolean;
}

/** What the call would change, if it is an edit. The server's own patch is of the model's arguments, not of edited ones. */
export function changeOf(call: ToolPart, isEdited: boolean, options: DescribeOptions): Change | undefined {
  const patch = call.approval?.patch;
  if (patch && !isEdited) return { patch };
  const { view } = describeCall(call, options);
  return view?.name === 'diff' ? view : undefined;
}

/** A server may take the common indentation off its patch. */
const withoutIndentation = (text: string) => text.replace(/^[ \t]+/gm, '');

/** The text of a patch before the change, for the sign `-`, or after it, for `+`. */
function sideOf(patch: string, sign: '-' | '+'): string {
  const lines = patch.split('\n').filter((line) => !line || line[0] === sign || line[0] === ' ');
  return withoutIndentation(lines.map((line) => line.slice(1)).join('\n'));
}

/** The texts of the call's own view that `change` draws. The server's patch counts only for those that it holds. */
function textsIn(change: Change, view: CallView | undefined): unknown[] {
  const { patch, oldText, newText }: Change =
    view?.name === 'diff' ? view : { newText: view?.name === 'code' ? view.code : undefined };
  if (patch) return patch === change.patch ? [patch] : [];
  const isDrawn = (text: string | undefined, sign: '-' | '+') =>
    text && (!change.patch || sideOf(change.patch, sign).includes(withoutIndentation(text)));
  return [isDrawn(oldText, '-') && oldText, isDrawn(newText, '+') && newText].filter(Boolean);
}

/** The names of the arguments that the diff draws. Where two have the same text, nothing tells which, so it is neither. */
export function argumentsIn(change: Change, call: ToolPart, options: DescribeOptions): string[] {
  const entries = isRecord(call.input) ? Object.entries(call.input) : [];
  return textsIn(change, describeCall(call, options).view).flatMap((text) => {
    const holders = entries.filter(([, value]) => value === text);
    return holders.length === 1 ? holders[0]![0] : [];
  });
}

/** The diff in the card of an edit. */
export class ChangePreview {
  /** The diff is on screen, and leaves something out. */
  isCut = false;

  private readonly diff;
  private change?: Change;
  private isDrawnWhole = false;

  constructor(private readonly host: GhostElement) {
    this.diff = new LazyController(host, lazyDiff);
  }

  /** Call it at the start of each update. */
  follow(change: Change | undefined): void {
    if (shallowEqual(change, this.change)) return;
    this.change = change;
    this.isDrawnWhole = this.isCut = false;
  }

  /** The diff's code cannot be fetched. The arguments then show all that is sent, and a notice says what failed. */
  get hasFailed(): boolean {
    return lazyDiff.failed;
  }

  get isReadable(): boolean {
    return !this.change || this.isDrawnWhole || this.hasFailed;
  }

  render() {
    const { change } = this;
    if (!change) return nothing;
    const handleReadable = (event: CustomEvent<{ readable: boolean }>) => {
      event.stopPropagation();
      if (change !== this.change) return;
      this.isDrawnWhole = event.detail.readable;
      this.isCut = !event.detail.readable;
      this.host.requestUpdate();
    };
    const draw = () => html`
      <ghost-diff
        exportparts=${viewParts}
        .exact=${true}
        .patch=${change.patch}
        .oldText=${change.oldText}
        .newText=${change.newText}
        .path=${change.path}
        .excerpt=${!!change.excerpt}
        @ghost-readable=${handleReadable}
      ></ghost-diff>
    `;
    // A new element for each change, so that what the last one reported cannot count for this one.
    return this.diff.render(() => keyed(change, draw()));
  }
}
