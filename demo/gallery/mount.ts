import '../../src/index.js';
import { createScriptedStore } from '../../src/testing/scripted-store.js';
import type { Call, State } from './state.js';

const PATIENCE_MS = 30_000;

export function descendants(root: Element): Element[] {
  const children = [...(root.shadowRoot?.children ?? []), ...root.children];
  return children.flatMap((child) => [child, ...descendants(child)]);
}

async function waitFor(stage: Element, selector: string): Promise<HTMLElement | undefined> {
  const deadline = performance.now() + PATIENCE_MS;
  while (stage.isConnected) {
    const found = descendants(stage).find((element) => element.matches(selector));
    if (found) return found as HTMLElement;
    if (performance.now() > deadline) throw new Error(`Nothing in "${stage.id}" matches ${selector}.`);
    await new Promise(requestAnimationFrame);
  }
}

function play(target: object, calls: readonly Call[] = []): void {
  for (const [method, ...given] of calls) Reflect.apply(Reflect.get(target, method), target, given);
}

function selectText(element: Element | undefined): void {
  const text = element && document.createTreeWalker(element, NodeFilter.SHOW_TEXT).nextNode();
  if (text) getSelection()?.setBaseAndExtent(text, 0, text, text.nodeValue!.length);
}

/** Draws a state in `stage`, up to the reader's clicks. */
export async function mount(stage: HTMLElement, tag: string, state: State): Promise<void> {
  Object.assign(window, state.globals);
  const element = Object.assign(document.createElement(tag), state.properties);
  for (const [name, value] of Object.entries(state.attributes ?? {})) element.setAttribute(name, value);
  if (state.text) element.append(state.text);
  for (const option of state.options ?? []) element.append(new Option(option));
  if (state.store) {
    const store = createScriptedStore(state.store);
    play(store, state.script);
    Object.assign(element, { store });
  }
  stage.className = `stage ${state.box ?? ''}`;
  stage.replaceChildren(element);
  await Reflect.get(element, 'updateComplete');
  play(element, state.calls);
}

/** Makes the reader's clicks, and resolves once the state shows. */
export async function reach(stage: HTMLElement, state: State): Promise<void> {
  if (state.typed) play(stage.firstElementChild!, [['insertText', state.typed]]);
  if (state.selects) selectText(await waitFor(stage, state.selects));
  for (const selector of state.clicks ?? []) {
    const target = await waitFor(stage, selector);
    // Another state may have set its own since this one was drawn.
    Object.assign(window, state.globals);
    target?.click();
  }
  await waitFor(stage, state.shows);
}
