// Generated HTML runs in a frame inside a frame. A page's policy cannot limit where that page navigates, but its parent's
// `frame-src` can. The inner frame inherits the outer one's policy, so nothing in the HTML comes before it.
import { KEEP_TAB_HISTORY } from '../../../shared/base/frame-history.js';

/** With no `allow-same-origin`, each frame has an opaque origin. Without `allow-forms`, a form would fire no `submit`. */
const SANDBOX = 'allow-scripts allow-forms';

const POLICY = [
  "default-src 'none'",
  "script-src 'unsafe-inline' 'unsafe-eval'",
  "style-src 'unsafe-inline'",
  'img-src data: blob:',
  'media-src data: blob:',
  'font-src data:',
  "form-action 'none'",
].join('; ');

/** What the outer frame posts when the HTML has left its page, or has tried to. */
export const LEFT = 'ghost-html-left';

/** WebKit also fires `load` for a link within the page. So a page is asked after a `load`, and has left if it does not answer. */
const STILL_THERE = 'ghost-html-still-there';
const ANSWER_MS = 1000;

/** Without this, `href="#top"` would lead to the address of the chat's page. */
const BASE = '<base href="about:srcdoc">';

/**
 * HTML that leaves before it has loaded causes no second `load`, so it reports that itself. Some browsers replace a page
 * with an error when they block its form, so a form that no script has handled does nothing.
 */
const INNER_START = `<!doctype html>${BASE}<script>
  addEventListener('pagehide', () => parent.postMessage('${LEFT}', '*'));
  addEventListener('message', (event) => {
    if (event.data !== '${STILL_THERE}') return;
    event.stopImmediatePropagation();
    parent.postMessage(event.data, '*');
  });
  addEventListener('submit', (event) => event.target.method === 'dialog' || event.preventDefault());
  ${KEEP_TAB_HISTORY}
</script>`;

const OUTER_SCRIPT = `
  let loads = 0;
  let timer;
  function ask(frame) {
    clearTimeout(timer);
    timer = setTimeout(leave, ${ANSWER_MS});
    frame.contentWindow.postMessage('${STILL_THERE}', '*');
  }
  function leave() {
    document.querySelector('iframe')?.remove();
    parent.postMessage('${LEFT}', '*');
  }
  document.addEventListener('load', ({ target }) => target.localName === 'iframe' && loads++ && ask(target), true);
  document.addEventListener('securitypolicyviolation', (event) => event.effectiveDirective === 'frame-src' && leave());
  addEventListener('message', ({ data }) => {
    if (data === '${LEFT}') leave();
    if (data === '${STILL_THERE}') clearTimeout(timer);
  });
`;

const OUTER_STYLE = 'html, body, iframe { display: block; width: 100%; height: 100%; margin: 0; border: 0 }';

const quoted = (text: string) => `"${text.replaceAll('&', '&amp;').replaceAll('"', '&quot;')}"`;

export function createFrame(source: string, title: string): HTMLIFrameElement {
  const frame = Object.assign(document.createElement('iframe'), { title, referrerPolicy: 'no-referrer' });
  frame.setAttribute('sandbox', SANDBOX);
  frame.srcdoc = `<!doctype html>
    <meta http-equiv="Content-Security-Policy" content="${POLICY}">
    ${BASE}
    <style>${OUTER_STYLE}</style>
    <script>${OUTER_SCRIPT}</script>
    <iframe title=${quoted(title)} sandbox="${SANDBOX}" srcdoc=${quoted(INNER_START + source)}></iframe>`;
  return frame;
}

/**
 * Whether the page's own policy, which every `srcdoc` frame inherits, lets one have inline scripts and styles. A sandboxed
 * frame that may not says nothing, so this asks a frame of fixed content that the page can look into.
 */
export async function pageAllowsFrames(parent: ParentNode): Promise<boolean> {
  const probe = Object.assign(document.createElement('iframe'), { hidden: true });
  try {
    probe.srcdoc = `<style></style><script>document.title = document.querySelector('style').sheet ? 'allowed' : ''</script>`;
  } catch {
    // The page requires Trusted Types.
    return false;
  }
  await new Promise((resolve) => parent.appendChild(probe).addEventListener('load', resolve));
  const isAllowed = probe.contentDocument?.title === 'allowed';
  probe.remove();
  return isAllowed;
}
