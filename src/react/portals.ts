import { createElement, useSyncExternalStore, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import type { CustomView, MessageContext } from '../../elements/parts/message-parts/renderer.js';
import { createEmitter } from '../../runtime/emitter.js';
import { PartView, type PartViewProps, type RendererComponent } from './part-view.js';

/** The React views that one Ghost element has mounted. */
export interface Portals {
  /** The view that renders `renderer` when the element mounts or updates it with `context`. */
  readonly viewOf: (renderer: RendererComponent, context: MessageContext) => CustomView<MessageContext>;
  /** Renders every mounted view, from its own place in the React tree. */
  readonly Outlet: () => ReactNode;
}

const NO_PORTALS: readonly ReactNode[] = [];

export function createPortals(): Portals {
  const changes = createEmitter();
  const renderers = new WeakMap<MessageContext, RendererComponent>();
  const mounted = new Map<HTMLElement, { show: PartViewProps['show']; portal: ReactNode }>();
  /** The portals as React last read them, or `undefined` if they have changed since. */
  let portals: readonly ReactNode[] | undefined = NO_PORTALS;

  /** React is told once of all that changes before it next reads the portals. */
  function notifyReact(): void {
    if (!portals) return;
    portals = undefined;
    queueMicrotask(changes.emit);
  }

  function draw(container: HTMLElement, context: MessageContext, show: PartViewProps['show']): void {
    const content = createElement(PartView, { renderer: renderers.get(context)!, context, container, show });
    mounted.set(container, { show, portal: createPortal(content, container, container.slot) });
    notifyReact();
  }

  const view: CustomView<MessageContext> = {
    mount: draw,
    update: (container, context) => draw(container, context, mounted.get(container)!.show),
    dispose(container) {
      mounted.delete(container);
      notifyReact();
    },
  };
  const readPortals = () => (portals ??= Array.from(mounted.values(), ({ portal }) => portal));

  return {
    viewOf(renderer, context) {
      renderers.set(context, renderer);
      return view;
    },
    Outlet: () => useSyncExternalStore(changes.subscribe, readPortals, () => NO_PORTALS),
  };
}
