import { createElement, type ComponentProps, type ReactElement } from 'react';

/** The content of a `Message` that you compose yourself. */
export function MessageBody(props: ComponentProps<'div'>): ReactElement {
  return createElement('div', props);
}
