import { Component, createElement, Suspense, useSyncExternalStore, type ReactNode } from 'react';
import { createPortal } from 'react-dom';
import { emit } from '../../elements/shared/base/events.js';
import type { CustomView, MessageContext } from '../../elements/parts/message-parts/renderer.js';
import { messageOf } from '../../runtime/adapter/failure.js';
import { createEmitter } from '../../runtime/emitter.js';

interface BoundaryProps {
  readonly container: HTMLElement;
  readonly part: unknown;
  readonly children?: ReactNode;
}

/** Keeps a fault inside its part, and tries again when the part changes. */
class Boundary extends Component<BoundaryProps, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    emit(this.props.container, 'ghost-error', { error });
  }

  override componentDidUpdate(props: BoundaryProps, state: { failure?: string }): void {
    if (state.failure !== undefined && props.part !== this.props.part) this.setState({ failure: undefined });
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure !== undefined) return createElement('p', { role: 'alert' }, failure);
    // Without it, a lazy component would hide the whole chat while it loads.
    return createElement(Suspense, null, this.props.children);
  }
}

export interface Portals {
  /** The view that shows `node` when the element mounts or updates it with `context`. */
  readonly viewOf: (node: ReactNode, context: MessageContext) => CustomView<MessageContext>;
  /** Renders every mounted view, from its own place in the React tree. */
  readonly Outlet: () => ReactNode;
}

const NONE: readonly ReactNode[] = [];

export function createPortals(): Portals {
  const changes = createEmitter();
  const nodes = new WeakMap<MessageContext, ReactNode>();
  const portals = new Map<HTMLElement, ReactNode>();
  let list: readonly ReactNode[] | undefined = NONE;

  function publish(): void {
    // One notice covers all that changes before React reads the list.
    if (!list) return;
    list = undefined;
    queueMicrotask(changes.emit);
  }

  function show(container: HTMLElement, context: MessageContext & { part?: unknown }): void {
    const content = createElement(Boundary, { container, part: context.part }, nodes.get(context));
    portals.set(container, createPortal(content, container, container.slot));
    publish();
  }

  const view: CustomView<MessageContext> = {
    mount: show,
    update: show,
    dispose(container) {
      portals.delete(container);
      publish();
    },
  };
  const read = () => (list ??= [...portals.values()]);

  return {
    viewOf(node, context) {
      nodes.set(context, node);
      return view;
    },
    Outlet: () => useSyncExternalStore(changes.subscribe, read, () => NONE),
  };
}
