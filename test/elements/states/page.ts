import { until } from '../support/dom.js';

export const loaded = (element) => new Promise((resolve) => element.addEventListener('load', resolve));

/** Loads the kit in an iframe, which has a viewport and a content security policy of its own. */
export async function openPage(name: 'plain' | 'strict', width = 760) {
  const src = new URL(`${name}.html`, import.meta.url).href;
  const frame = Object.assign(document.createElement('iframe'), { src, width, height: 560 });
  await loaded(document.body.appendChild(frame));
  const view: any = frame.contentWindow;
  const kit = await until(() => view.kit, 'the kit to load');
  return { ...kit, view, root: view.document.documentElement, close: () => frame.remove() };
}
