// An MCP App on the official SDK. A test posts it the name of an action, and gets the outcome on the port that it sent along.
import { App, applyDocumentTheme, applyHostStyleVariables } from '@modelcontextprotocol/ext-apps';

const app = new App({ name: 'Counter', version: '1.0.0' }, { availableDisplayModes: ['inline', 'fullscreen'] });
const heard = [];
const button = document.querySelector('button');
const add = (tag, properties) => document.body.appendChild(Object.assign(document.createElement(tag), properties));

function applyContext({ theme, styles }) {
  if (theme) applyDocumentTheme(theme);
  if (styles?.variables) applyHostStyleVariables(styles.variables);
}

app.ontoolinputpartial = (params) => heard.push(['partial', params.arguments]);
app.ontoolinput = (params) => heard.push(['input', params.arguments]);
app.ontoolcancelled = () => heard.push(['cancelled']);
app.ontoolresult = ({ structuredContent, isError }) => {
  heard.push(['result', isError ? 'error' : structuredContent]);
  button.textContent = `Count: ${structuredContent?.count}`;
};
app.onhostcontextchanged = applyContext;
button.onclick = () => app.requestDisplayMode({ mode: 'fullscreen' });

const actions = {
  heard: () => heard,
  context: () => app.getHostContext(),
  call: (name, input) => app.callServerTool({ name, arguments: input }).then((result) => result.structuredContent),
  read: (uri) => app.readServerResource({ uri }).then(({ contents }) => contents[0].text),
  link: (url) => app.openLink({ url }),
  say: (text) => app.sendMessage({ role: 'user', content: [{ type: 'text', text }] }),
  mode: (mode) => app.requestDisplayMode({ mode }),
  grow: (height) => void (button.style.height = `${height}px`),
  close: () => app.requestTeardown(),
  fetch: (url) => fetch(url, { mode: 'no-cors' }).then(() => 'fetched'),
  load: (tag, src) => new Promise((onload, onerror) => add(tag, { src, onload, onerror })).then(() => 'loaded'),
  embed: (src) => void add('iframe', { src }),
  submit: (action) => add('form', { action }).submit(),
  navigate: (url) => void (location.href = url),
  navigateTop: (url) => void (top.location.href = url),
  navigateProxy: (url) => void (parent.location.href = url),
  back: () => (history.back(), new Promise((done) => setTimeout(done, 300))),
  popUp: (url) => void open(url).focus(),
  readPage: () => top.document.title,
  readProxy: () => parent.document.title,
  readStorage: () => localStorage.length,
  replaceSelf: (html) =>
    parent.postMessage({ jsonrpc: '2.0', method: 'ui/notifications/sandbox-resource-ready', params: { html } }, '*'),
};

const outcomeOf = async (work) => work();
const settle = (work) => outcomeOf(work).catch((error) => ({ failed: String(error?.message) }));

const connected = app.connect().then(() => applyContext(app.getHostContext()));

addEventListener('message', async ({ data, ports: [port] }) => {
  if (!port) return;
  await connected;
  const [name, ...values] = data.values;
  const act = async () => port.postMessage(await settle(() => actions[name](...values)));
  if (data.onTeardown) app.onteardown = () => act().then(() => ({}));
  else void act();
});
