import { createComponent } from '@lit/react';
import * as React from 'react';
import { reuse, shallowEqual } from '../../runtime/equal.js';
import type { GhostProperties } from '../bindings/elements.js';
import type { CamelCaseListeners, GhostTag, TagProps } from '../bindings/props.js';
import { EVENTS } from './events.js';
import { createPortals } from './portals.js';
import { createTranslator, type PartRenderers } from './renderers.js';

type ElementProps<Tag extends GhostTag> = TagProps<
  Tag,
  CamelCaseListeners,
  React.HTMLAttributes<HTMLElementTagNameMap[Tag]>
>;

export type GhostProps<Tag extends GhostTag> = 'renderers' extends keyof ElementProps<Tag>
  ? Omit<ElementProps<Tag>, 'renderers'> & { renderers?: PartRenderers }
  : ElementProps<Tag>;

export type GhostComponent<Tag extends GhostTag> = React.ForwardRefExoticComponent<
  GhostProps<Tag> & React.RefAttributes<HTMLElementTagNameMap[Tag]>
>;

type AnyComponent = React.ComponentType<Record<string, unknown>>;

function createOutlet() {
  const portals = createPortals();
  return { outlet: React.createElement(portals.Outlet), translate: createTranslator(portals) };
}

type ElementWithRenderers = HTMLElement & Pick<GhostProperties['ghost-chat'], 'renderers'>;
type PropsWithRenderers = React.PropsWithChildren<{ renderers?: PartRenderers; style?: React.CSSProperties }>;

/** Compares `style` by its content, because an inline one is a new object in each render. */
function hasEqualProps(old: PropsWithRenderers, next: PropsWithRenderers): boolean {
  return shallowEqual(old, { ...next, style: reuse(old.style, next.style) });
}

/** Lets `renderers` return React nodes. They render through portals, so they have the context of this place in the tree. */
function withRenderers(Element: AnyComponent) {
  const WithRenderers = React.forwardRef<ElementWithRenderers, PropsWithRenderers>(
    ({ renderers, children, ...props }, forwarded) => {
      const [{ outlet, translate }] = React.useState(createOutlet);
      const elementRef = React.useRef<ElementWithRenderers | null>(null);
      // React calls a new `ref` at each commit, so the renderers of a discarded render go unused.
      function ref(element: ElementWithRenderers | null): void {
        elementRef.current = element;
        if (element) element.renderers = translate(renderers);
      }
      React.useImperativeHandle(forwarded, () => elementRef.current!, []);
      return React.createElement(Element, { ...props, ref }, children, outlet);
    },
  );
  // The parent that holds the conversation renders for each token, and this component need not.
  return React.memo(WithRenderers, hasEqualProps);
}

const CONTROLS: readonly string[] = ['ghost-select', 'ghost-switch'];

/** The React component of a tag. */
export function wrap<Tag extends GhostTag>(
  tagName: Tag,
  elementClass: new () => HTMLElementTagNameMap[Tag],
): GhostComponent<Tag> {
  // React 18 hears `change` only from native controls.
  const events = CONTROLS.includes(tagName) ? { ...EVENTS, onChange: 'change' } : EVENTS;
  const Element = createComponent<HTMLElement>({ react: React, tagName, elementClass, events }) as AnyComponent;
  const Wrapper = 'renderers' in elementClass.prototype ? withRenderers(Element) : Element;
  Wrapper.displayName = tagName;
  return Wrapper as unknown as GhostComponent<Tag>;
}
