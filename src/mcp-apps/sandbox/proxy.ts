// The script of mcp-sandbox.html: the page between the chat and an app, which holds the app to its declared policy.
import type { McpUiSandboxResourceReadyNotification } from '@modelcontextprotocol/ext-apps/app-bridge';
import { KEEP_TAB_HISTORY } from '../../../elements/shared/base/frame-history.js';
import { policyFor } from './policy.js';

interface Message {
  readonly method?: unknown;
  readonly params?: unknown;
}

let app: HTMLIFrameElement | undefined;

const notifyHost = (method: string) => parent.postMessage({ jsonrpc: '2.0', method, params: {} }, '*');
const isForProxy = (message?: Message) => String(message?.method).startsWith('ui/notifications/sandbox-');

function showApp({ html, csp }: McpUiSandboxResourceReadyNotification['params']): HTMLIFrameElement {
  // The app inherits this page's policy, so nothing in its HTML can come before that. `frame-src` also limits where it can navigate.
  const policy = { httpEquiv: 'Content-Security-Policy', content: policyFor(csp) };
  document.head.append(Object.assign(document.createElement('meta'), policy));

  const frame = document.createElement('iframe');
  // With no origin of its own, the app can reach neither this page nor another app, wherever this page is served.
  frame.setAttribute('sandbox', 'allow-scripts allow-forms');
  frame.srcdoc = `<!doctype html><script>${KEEP_TAB_HISTORY}</script>${html}`;
  let hasLoaded = false;
  frame.addEventListener('load', () => {
    if (hasLoaded) closeApp(frame);
    hasLoaded = true;
  });
  return document.body.appendChild(frame);
}

/** Whatever the frame shows after a navigation is not the app that the server declared. */
function closeApp(frame: HTMLIFrameElement): void {
  frame.remove();
  notifyHost('ui/notifications/request-teardown');
}

addEventListener('message', ({ source, data }: MessageEvent<Message | undefined>) => {
  if (source === parent && !app && data?.method === 'ui/notifications/sandbox-resource-ready') {
    app = showApp(data.params as McpUiSandboxResourceReadyNotification['params']);
  } else if (source && !isForProxy(data)) {
    if (source === parent) app?.contentWindow?.postMessage(data, '*');
    else if (source === app?.contentWindow) parent.postMessage(data, '*');
  }
});

addEventListener('focus', () => app?.focus());

notifyHost('ui/notifications/sandbox-proxy-ready');
