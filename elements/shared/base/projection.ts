import { isServer } from 'lit';
import { isGhostElement } from './ghost-element.js';
import { closestComposed, hostOf } from './tree.js';

/**
 * Puts `content` in the light DOM of the outermost Ghost element around `element`, where the page's CSS
 * reaches it, and forwards it through each shadow root to the slot `name` of `element`. Returns the undo.
 */
export function projectFromLightDom(element: Element, name: string, content: HTMLElement): () => void {
  const added: Element[] = [content];
  let inner = element;
  for (let outer = hostOf(inner); isGhostElement(outer); outer = hostOf((inner = outer))) {
    added.push(inner.appendChild(Object.assign(document.createElement('slot'), { name, slot: name })));
  }
  content.slot = name;
  inner.append(content);
  return () => added.forEach((node) => node.remove());
}

/** Whether `element` is inside what a custom renderer drew. The names of those slots start with `ghost:`. */
export function isProjected(element: Element): boolean {
  return !isServer && !!closestComposed(element, '[slot^="ghost:"]');
}
