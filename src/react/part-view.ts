import { Component, createElement, Suspense, useLayoutEffect, type ReactElement, type ReactNode } from 'react';
import type { MessageContext, Showing } from '../../elements/parts/message-parts/renderer.js';
import { emit } from '../../elements/shared/base/events.js';
import { messageOf } from '../../runtime/adapter/failure.js';

/** A component of any kind. An inline function that returns JSX is one too. */
export type RendererComponent = (context: MessageContext) => ReactNode;

export interface PartViewProps {
  readonly renderer: RendererComponent;
  readonly context: MessageContext & { readonly part?: unknown; readonly code?: string };
  /** The element in the light DOM that the view is drawn into. */
  readonly container: HTMLElement;
  readonly show: (showing: Showing) => void;
}

/** What `memo`, `lazy` and `forwardRef` make is an object. */
function isFunctionComponent(renderer: RendererComponent): boolean {
  return typeof renderer === 'function' && !(renderer.prototype instanceof Component);
}

function showingOf(node: ReactNode): Showing {
  if (node === undefined) return 'default';
  return node === null ? 'nothing' : 'view';
}

/** A function component runs as the body of this one, hooks included, so that the element learns what it has returned. */
function Renderer({ renderer, context, show }: PartViewProps): ReactNode {
  const node = isFunctionComponent(renderer) ? renderer(context) : createElement(renderer, context);
  const showing = showingOf(node);
  useLayoutEffect(() => show(showing), [show, showing]);
  return node;
}

/** An inline function is a new one in each render. While its code is the same, so are its hooks, and it keeps its state. */
function createRenderer(props: PartViewProps): ReactElement {
  const key = isFunctionComponent(props.renderer) ? String(props.renderer) : undefined;
  return createElement(Renderer, { ...props, key });
}

/** One part as its renderer draws it. An error stays inside the part, which is tried again when the part changes. */
export class PartView extends Component<PartViewProps, { failure?: string }> {
  override state: { failure?: string } = {};

  static getDerivedStateFromError(error: unknown) {
    return { failure: messageOf(error) };
  }

  override componentDidCatch(error: unknown): void {
    this.props.show('view');
    emit(this.props.container, 'ghost-error', { error });
  }

  override componentDidUpdate(props: PartViewProps, state: { failure?: string }): void {
    const [before, now] = [props.context, this.props.context];
    if (state.failure !== undefined && (before.part !== now.part || before.code !== now.code))
      this.setState({ failure: undefined });
  }

  override render(): ReactNode {
    const { failure } = this.state;
    if (failure !== undefined) return createElement('p', { role: 'alert' }, failure);
    // Without a Suspense boundary here, a lazy component would hide the whole chat while it loads.
    return createElement(Suspense, null, createRenderer(this.props));
  }
}
