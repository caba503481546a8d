import {
  ApplicationRef,
  createComponent,
  EnvironmentInjector,
  inject,
  Injector,
  reflectComponentType,
  type Type,
} from '@angular/core';
import { createViews, declaredFields, type ComponentView } from '../bindings/views.js';

/**
 * Returns the function that turns a component into an entry of `renderers`. The component takes any of the inputs
 * `part`, `message`, `parts` and `index`, or for a fence `code`, `language`, `info` and `streaming`. It
 * can inject whatever the calling component can.
 */
export function injectRenderer(): (component: Type<unknown>) => ComponentView {
  const application = inject(ApplicationRef);
  const injectors = { environmentInjector: inject(EnvironmentInjector), elementInjector: inject(Injector) };
  return createViews<Type<unknown>>((component, container, first) => {
    const ref = createComponent(component, injectors);
    const inputs = reflectComponentType(component)!.inputs.map(({ templateName }) => templateName);
    const update = (context: object) => {
      for (const [name, value] of declaredFields(context, inputs)) ref.setInput(name, value);
    };
    update(first);
    container.append(ref.location.nativeElement as Element);
    // The component is drawn at once, so that the thread measures the part at its real height, and a fault shows in its place.
    try {
      ref.changeDetectorRef.detectChanges();
    } catch (error) {
      ref.destroy();
      throw error;
    }
    application.attachView(ref.hostView);
    return { update, dispose: () => ref.destroy() };
  });
}
