import { nextFrame, waitUntil } from '@open-wc/testing';
import { executeServerCommand, sendKeys, sendMouse } from '@web/test-runner-commands';

/** Every match below `root`, through shadow roots. */
export function all(root, selector): any[] {
  const found = [];
  const visit = (node) => {
    if (node.shadowRoot) for (const child of node.shadowRoot.children) check(child);
    for (const child of node.children) check(child);
  };
  const check = (element) => {
    if (element.matches(selector)) found.push(element);
    visit(element);
  };
  visit(root);
  return found;
}

export const one = (root, selector) => all(root, selector)[0];

/** The text of what is rendered, through shadow roots and slots, with white space collapsed. Live regions are left out. */
export function textIn(root): string {
  const read = (node) => {
    if (node.nodeType === Node.TEXT_NODE) return node.data;
    if (node.nodeType !== Node.ELEMENT_NODE || node.matches('style, [aria-live], [popover]:not(:popover-open)'))
      return '';
    const assigned = node.localName === 'slot' ? node.assignedNodes() : [];
    const text = [...(assigned.length ? assigned : (node.shadowRoot ?? node).childNodes)].map(read).join('');
    return /^(inline|contents)$/.test(getComputedStyle(node).display) ? text : ` ${text} `;
  };
  return read(root).replace(/\s+/g, ' ').trim();
}

export const buttons = (root, name) =>
  all(root, 'button').filter((button) => (button.ariaLabel ?? button.textContent.trim()) === name);
export const buttonIn = (root, name) => buttons(root, name)[0];
export const isOff = (control) => control.getAttribute('aria-disabled') === 'true';

export function focused() {
  let element: any = document.activeElement;
  while (element?.shadowRoot?.activeElement) element = element.shadowRoot.activeElement;
  return element;
}

export async function frames(count = 3) {
  for (let index = 0; index < count; index++) await nextFrame();
}

/** Waits for a condition, and returns its value. */
export async function until(condition, message = String(condition)) {
  await waitUntil(condition, message, { timeout: 20_000, interval: 10 });
  return condition();
}

export function centreOf(element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** WebKitGTK's driver counts two clicks on one spot within 400 ms as a double click, even with a move between them. */
const SINGLE_CLICK_MS = /Chrome|Firefox/.test(navigator.userAgent) ? 0 : 500;
let lastClick = { time: 0, position: undefined };

/** A real, single click, by a pointer that has come from elsewhere. */
export async function click(element) {
  const isSameSpot = centreOf(element).every((at, axis) => Math.abs(at - (lastClick.position?.[axis] ?? at)) < 16);
  if (isSameSpot) await until(() => performance.now() - lastClick.time >= SINGLE_CLICK_MS);
  const position = centreOf(element);
  await sendMouse({ type: 'move', position: [1, 1] });
  await sendMouse({ type: 'click', position });
  lastClick = { time: performance.now(), position };
  await frames(2);
}

/** Waits a while for an element to stop moving. A card ignores a click on a button that has just slid under the pointer. */
async function comeToRest(element) {
  for (let attempt = 0; attempt < 10; attempt++) {
    const before = String(centreOf(element));
    await frames(2);
    if (String(centreOf(element)) === before) return;
  }
}

/** Clicks the button with this name once it is there, on and at rest. */
export async function press(root, name) {
  const find = () => until(() => buttons(root, name).find((button) => !isOff(button)), `a live ${name} button`);
  await comeToRest(await find());
  await click(await find());
}

export const type = (text) => sendKeys({ type: text });
export const key = (name) => sendKeys({ press: name });

export function wheel(element, deltaY) {
  const [x, y] = centreOf(element);
  return executeServerCommand('wheel', { x, y, deltaY });
}

/** Collects the `detail` of each such event. */
export function record(target, name): any[] {
  const details = [];
  target.addEventListener(name, (event) => details.push(event.detail));
  return details;
}

/** Makes the server answer 404 to each request whose path matches, as after a redeploy. With no pattern, all is served again. */
export const refuse = (pattern = '') => executeServerCommand('refuse', pattern);

export const wasFetched = (pattern) => performance.getEntriesByType('resource').some(({ name }) => pattern.test(name));
