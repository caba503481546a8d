// A chat with a panel, under the content security policy that the page's query holds.
import '../../../../elements/workspace/panel/define.js';
import '../../../../src/index.js';
import { createHost, message } from '../../support/host.js';

const create = (tag, properties = {}) => Object.assign(document.createElement(tag), properties);
const content = decodeURIComponent(location.search.slice(1));
document.head.append(create('meta', { httpEquiv: 'Content-Security-Policy', content }));

const errors = ((window as any).errors = []);
for (const name of ['error', 'unhandledrejection', 'ghost-error']) addEventListener(name, () => errors.push(name));

const { store } = createHost({ messages: [message('a', 'assistant', '```html\n<p>Hi</p>\n```')] });
document.body.style.display = 'flex';
document.body.append(create('ghost-chat', { store, artifacts: 'code:html' }), create('ghost-panel'));
