import { getAllContexts, mount, unmount, type Component } from 'svelte';
import { SvelteMap } from 'svelte/reactivity';
import { createViews, type ComponentView } from '../bindings/views.js';

/**
 * Returns the function that turns a component into an entry of `renderers`. The component takes any of the props
 * `part`, `message`, `parts` and `index`, or for a fence `code`, `language`, `info` and `streaming`. It
 * has the context of the calling component.
 */
export function useRenderer(): (component: Component<never>) => ComponentView {
  const context = getAllContexts();
  return createViews<Component<never>>((component, target, first) => {
    const fields = new SvelteMap<string, unknown>(Object.entries(first));
    const props = {};
    for (const name in first) Object.defineProperty(props, name, { enumerable: true, get: () => fields.get(name) });
    const instance = mount(component as Component, { target, props, context });
    return {
      update: (next) => Object.entries(next).forEach(([name, value]) => fields.set(name, value)),
      dispose: () => void unmount(instance),
    };
  });
}
