// Runs in the page. It draws a state of the gallery, and describes what is on the screen.
import { descendants, mount, reach } from '../../../demo/gallery/mount.js';
import { exhibits } from '../../../demo/gallery/states/index.js';

const stage = document.body.appendChild(document.createElement('div'));

function boxOf(target: Element | Range): string {
  const { x, y, width, height } = target.getBoundingClientRect();
  return [x, y, width, height].map((length) => length.toFixed(1)).join(' ');
}

function describeText(node: Text): string {
  const range = new Range();
  range.selectNode(node);
  return `${JSON.stringify(node.data.replace(/[ \n]+/g, ' '))} ${boxOf(range)}`;
}

function describeElement(element: Element): string[] {
  const attributes = [...element.attributes].map(({ name }) => name);
  const children = [...(element.shadowRoot?.childNodes ?? []), ...element.childNodes];
  const texts = children.filter((node) => node instanceof Text && node.data.trim());
  return [`<${element.localName} ${attributes.sort()}> ${boxOf(element)}`, ...texts.map(describeText)];
}

/** The rules as the browser has understood them. It prints a value that uses `var()` as it was typed, spaces included. */
function describeRules(elements: Element[]): string[] {
  const sheets = new Set(elements.flatMap((element) => element.shadowRoot?.adoptedStyleSheets ?? []));
  const rules = [...sheets].flatMap((sheet) => [...sheet.cssRules]);
  return rules.map(({ cssText }) => cssText.replace(/\/\*.*?\*\/|\s|(?<=\D)0(?=\.)/gs, '').replaceAll("'", '"'));
}

Object.assign(window, {
  stateNames: exhibits.map(({ tag, states }) => ({ tag, names: states.map(({ name }) => name) })),
  async draw(tag: string, name: string) {
    const state = exhibits.find((exhibit) => exhibit.tag === tag)!.states.find((state) => state.name === name)!;
    await mount(stage, tag, state);
    await reach(stage, state);
  },
  async describe() {
    await new Promise(requestAnimationFrame);
    const elements = descendants(stage);
    for (const animation of elements.flatMap((element) => element.shadowRoot?.getAnimations() ?? []))
      animation.cancel();
    return [...elements.flatMap(describeElement), ...describeRules(elements)];
  },
});
