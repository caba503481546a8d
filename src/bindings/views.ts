import type { CustomView } from '../../elements/parts/message-parts/renderer.js';

/** A component that a framework has mounted. */
export interface MountedComponent {
  update(context: object): void;
  dispose(): void;
}

/** A framework's component as a view, which fits any entry of `renderers`. */
export type ComponentView = CustomView<object>;

/** Makes the function that turns a component into a renderer. It gives one view for each component, so no render remounts it. */
export function createViews<Component extends object>(
  mount: (component: Component, container: HTMLElement, context: object) => MountedComponent,
): (component: Component) => ComponentView {
  const views = new WeakMap<Component, ComponentView>();
  const mounted = new WeakMap<HTMLElement, MountedComponent>();
  return (component) => {
    const view = views.get(component) ?? {
      key: component,
      mount: (container: HTMLElement, context: object) =>
        void mounted.set(container, mount(component, container, context)),
      update: (container: HTMLElement, context: object) => mounted.get(container)?.update(context),
      dispose: (container: HTMLElement) => mounted.get(container)?.dispose(),
    };
    views.set(component, view);
    return view;
  };
}

/** The fields of a renderer's context that a component has declared. */
export function declaredFields(context: object, names: readonly string[]): [string, unknown][] {
  return Object.entries(context).filter(([name]) => names.includes(name));
}
