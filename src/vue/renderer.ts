import { getCurrentInstance, h, render, type AppContext, type Component } from 'vue';
import { refuse } from '../../runtime/error.js';
import { createViews, declaredFields, type ComponentView } from '../bindings/views.js';

/** The props that a component declares. Vue would write any other into the DOM, and render again for each change of it. */
function propsFor(component: Component, context: object) {
  const { props } = component as { props?: string[] | object };
  if (!props) return { ...context };
  return Object.fromEntries(declaredFields(context, Array.isArray(props) ? (props as string[]) : Object.keys(props)));
}

/**
 * Returns the function that turns a component into an entry of `renderers`. The component takes any of the props
 * `part`, `message`, `parts` and `index`, or for a fence `code`, `language`, `info` and `streaming`. It
 * can inject what the calling component provides or can inject.
 */
export function useRenderer(): (component: Component) => ComponentView {
  const owner = getCurrentInstance() ?? refuse('invalid', 'Call useRenderer in the setup of a component.');
  return createViews<Component>((component, container, first) => {
    // The component is rendered with no parent, so it injects from its app context, which is given what the caller provides.
    const { provides } = owner as unknown as Pick<AppContext, 'provides'>;
    const appContext = { ...owner.appContext, provides };
    const update = (context: object) =>
      render(Object.assign(h(component, propsFor(component, context)), { appContext }), container);
    update(first);
    return { update, dispose: () => render(null, container) };
  });
}
