import { isServer, nothing, render, type ReactiveController, type ReactiveElement, type RootPart } from 'lit';
import { messageOf } from '../../../runtime/adapter/failure.js';
import { deepEqual, isRecord, shallowEqual } from '../../../runtime/equal.js';
import { emit } from '../../shared/base/events.js';
import { projectFromLightDom } from '../../shared/base/projection.js';
import type { CustomView, PartContext, Rendered, Renderer, Showing } from './renderer.js';

/** What became of a part: the slot that shows it, the error that it threw, hidden (`null`) or left to the default view. */
export type CustomOutcome = { readonly slot: string } | { readonly error: string } | null | undefined;

interface Mounted<Context> {
  readonly container: HTMLElement;
  readonly remove: () => void;
  readonly view?: CustomView<Context>;
  /** The renderer that last returned this view. */
  renderer?: Renderer<Context>;
  root?: RootPart;
  showing: Showing;
}

/** One renderer's work on one part. */
interface Entry<Context> {
  renderer?: Renderer<Context>;
  context?: Context;
  outcome?: CustomOutcome;
  mounted?: Mounted<Context>;
  /** The last result was a node, which a renderer makes anew on each call. */
  isNode?: boolean;
  used?: boolean;
}

let slotCount = 0;

function isView<Context>(result: Rendered<Context>): result is CustomView<Context> {
  return isRecord(result) && 'mount' in result;
}

/**
 * One renderer may return a new object on each call, and the same code in `mount` then makes it the same view. Two
 * renderers with the same code may hold different values, so their views are the same only under one `key`.
 */
function isSameView<Context>(a: CustomView<Context>, b: CustomView<Context>, isSameRenderer: boolean): boolean {
  if (a.key !== b.key) return false;
  return a.mount === b.mount || ((isSameRenderer || a.key !== undefined) && String(a.mount) === String(b.mount));
}

/** Runs the application's renderers for one element, and keeps what they drew alive from update to update. */
export class CustomViews<Context extends object> implements ReactiveController {
  private readonly entries = new Map<string, Entry<Context>>();

  constructor(private readonly host: ReactiveElement) {
    host.addController(this);
  }

  /** Whether any view is showing, and so may hold state. */
  get active(): boolean {
    return [...this.entries.values()].some((entry) => entry.mounted?.showing === 'view');
  }

  hostConnected(): void {
    this.host.requestUpdate();
  }

  hostUpdated(): void {
    for (const [key, entry] of this.entries) {
      if (!entry.used) {
        this.unmount(entry);
        this.entries.delete(key);
      }
      entry.used = false;
    }
  }

  hostDisconnected(): void {
    for (const entry of this.entries.values()) this.unmount(entry);
    this.entries.clear();
  }

  /** Call during the host's update. Whatever an update does not ask for is disposed after it. */
  draw(
    key: string,
    renderers: readonly (Renderer<Context> | undefined)[],
    context: Context,
    tag = 'div',
  ): CustomOutcome {
    if (renderers[0] === null) return null;
    if (isServer || !this.host.isConnected) return undefined;
    for (const [index, renderer] of renderers.entries()) {
      const outcome = renderer && this.drawWith(renderer, `${key}:${index}`, context, tag);
      if (outcome !== undefined) return outcome;
    }
    return undefined;
  }

  private drawWith(renderer: Renderer<Context>, key: string, context: Context, tag: string): CustomOutcome {
    const entry = this.entries.get(key) ?? {};
    this.entries.set(key, entry);
    entry.used = true;
    if (entry.renderer !== renderer || !this.isCurrent(entry, context)) {
      Object.assign(entry, { renderer, context, isNode: false });
      try {
        const result = typeof renderer === 'function' ? renderer(context) : renderer;
        entry.outcome = result === undefined || result === null ? result : this.place(result, entry, key, tag);
      } catch (error) {
        emit(this.host, 'ghost-error', { error });
        entry.outcome = { error: messageOf(error) };
      }
      if (!entry.outcome || 'error' in entry.outcome) this.unmount(entry);
    }
    if (entry.mounted?.showing === 'default') return undefined;
    return entry.mounted?.showing === 'nothing' ? null : entry.outcome;
  }

  /** A token elsewhere in the message must not replace a node, or repeat an error. */
  private isCurrent({ context: last, isNode, outcome }: Entry<Context>, context: Context): boolean {
    const [before, { part, message }] = [last, context] as [Partial<PartContext> | undefined, Partial<PartContext>];
    if (!message || (!isNode && !(outcome && 'error' in outcome))) return shallowEqual(last, context);
    return deepEqual(before?.part, part) && before?.message?.status === message.status;
  }

  /** Puts a renderer's result in the entry's container, which is kept while the result is the same view. */
  private place(result: Rendered<Context>, entry: Entry<Context>, key: string, tag: string): CustomOutcome {
    const view = isView(result) ? result : undefined;
    const old = entry.mounted;
    const kept =
      old && (view && old.view ? isSameView(old.view, view, old.renderer === entry.renderer) : view === old.view);
    if (!kept) this.unmount(entry);
    const mounted = (entry.mounted ??= { ...this.createContainer(key, tag), view, showing: 'view' });
    mounted.renderer = entry.renderer;
    if (!view) mounted.root = render(result, mounted.container);
    else if (kept) mounted.view?.update?.(mounted.container, entry.context!);
    else view.mount(mounted.container, entry.context!, (showing) => this.setShowing(mounted, showing));
    entry.isNode = result instanceof Node;
    return { slot: mounted.container.slot };
  }

  private setShowing(mounted: Mounted<Context>, showing: Showing): void {
    if (mounted.showing === showing) return;
    mounted.showing = showing;
    this.host.requestUpdate();
  }

  private createContainer(key: string, tag: string) {
    const container = document.createElement(tag);
    return { container, remove: projectFromLightDom(this.host, `ghost:${key}:${++slotCount}`, container) };
  }

  private unmount(entry: Entry<Context>): void {
    const { mounted } = entry;
    entry.mounted = undefined;
    let disposal: unknown;
    try {
      disposal = mounted?.view?.dispose?.(mounted.container);
      if (mounted?.root) render(nothing, mounted.container);
    } catch (error) {
      emit(this.host, 'ghost-error', { error });
    }
    if (disposal instanceof Promise) void disposal.finally(mounted!.remove);
    else mounted?.remove();
  }
}
