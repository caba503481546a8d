import { fixture, html } from '@open-wc/testing';
import { sendMouse } from '@web/test-runner-commands';
import { key, mouseDownAt, one, until } from '../support/dom.js';

export async function mount(tag, properties, width = 700) {
  const box: HTMLElement = await fixture(html`<div style="width: ${width}px"></div>`);
  const element: any = box.appendChild(Object.assign(document.createElement(tag), properties));
  return settled(element);
}

export async function settled(element) {
  await element.updateComplete;
  await until(() => !element.isUpdatePending && !one(element, '[aria-busy=true]'));
  return element;
}

export async function drag([x, y], end) {
  const moveTo = (position) => sendMouse({ type: 'move', position: position.map(Math.round) });
  await mouseDownAt([x, y].map(Math.round));
  await moveTo([x + 30, y]);
  await moveTo(end);
  await sendMouse({ type: 'up' });
}

/** What the real clipboard holds. */
export async function pasted() {
  const box: HTMLTextAreaElement = await fixture(html`<textarea></textarea>`);
  box.focus();
  await key('Control+v');
  return until(() => box.value);
}

export const numbered = (count, word = 'line') => Array.from({ length: count }, (_, at) => `${word} ${at}\n`).join('');
