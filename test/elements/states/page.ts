import { until } from '../support/dom.js';

export const STRICT = "default-src 'self'; require-trusted-types-for 'script'";

/** Loads the kit in an iframe, which has a viewport and a content security policy of its own. */
export async function openPage({ width = 760, policy = '', head = '' } = {}) {
  const frame = Object.assign(document.createElement('iframe'), { width, height: 560 });
  frame.srcdoc = `<!doctype html><html lang="en"><title>States</title>
    ${policy && `<meta http-equiv="Content-Security-Policy" content="${policy}">`}
    <link rel="stylesheet" href="/test/elements/states/page.css">
    <link rel="stylesheet" href="/demo/gallery/stage.css">
    ${head}
    <script type="module" src="/test/elements/states/frame.ts"></script>`;
  document.body.append(frame);
  await new Promise((resolve) => frame.addEventListener('load', resolve));
  const view: any = frame.contentWindow;
  const kit = await until(() => view.kit, 'the kit to load');
  return { ...kit, view, root: view.document.documentElement, close: () => frame.remove() };
}
