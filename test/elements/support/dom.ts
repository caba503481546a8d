import { aTimeout, nextFrame } from '@open-wc/testing';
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

const PATIENCE_MS = 20_000;

/** Waits for a condition, and returns the value that met it. Unlike `waitUntil`, it leaves no timer that holds on to elements. */
export async function until(condition, message = String(condition)) {
  const timeout = new Error(`Timeout: ${message}`);
  const deadline = performance.now() + PATIENCE_MS;
  for (;;) {
    const value = await condition();
    if (value) return value;
    if (performance.now() > deadline) throw timeout;
    await aTimeout(10);
  }
}

export function centreOf(element): [number, number] {
  const { x, y, width, height } = element.getBoundingClientRect();
  return [Math.round(x + width / 2), Math.round(y + height / 2)];
}

/** WebKitGTK's driver counts two clicks on one spot within 400 ms as a double click, even with a move between them. */
const SINGLE_CLICK_MS = /Chrome|Firefox/.test(navigator.userAgent) ? 0 : 500;
let lastPress = { time: -Infinity, position: [0, 0] };

/** Waits until a press of the mouse at this position counts as a first one. */
async function awaitSingleClick(position) {
  const isSameSpot = position.every((at, axis) => Math.abs(at - lastPress.position[axis]) < 16);
  if (isSameSpot) await until(() => performance.now() - lastPress.time >= SINGLE_CLICK_MS);
}

/** Presses the real mouse button, and holds it. */
export async function mouseDownAt(position) {
  await awaitSingleClick(position);
  await sendMouse({ type: 'move', position });
  await sendMouse({ type: 'down' });
  lastPress = { time: performance.now(), position };
}

/** A real, single click, by a pointer that has come from elsewhere. */
export async function click(element) {
  await awaitSingleClick(centreOf(element));
  await sendMouse({ type: 'move', position: [1, 1] });
  const position = centreOf(element);
  await sendMouse({ type: 'click', position });
  lastPress = { time: performance.now(), position };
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
export const refuse = (pattern = '') =>
  fetch(`/backend/refuse?${new URLSearchParams({ pattern })}`, { method: 'POST' });

export const wasFetched = (pattern) => performance.getEntriesByType('resource').some(({ name }) => pattern.test(name));
