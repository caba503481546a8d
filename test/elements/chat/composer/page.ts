import '../../../../elements/chat/chat/define.js';
import { createHost } from '../../support/host.js';

// The script of `page.html`, which the tests load in an iframe so that they can reload it and set its size.

async function addChat(state = {}, attributes = {}) {
  const host = createHost(state);
  const chat = Object.assign(document.createElement('ghost-chat'), { store: host.store });
  for (const [name, value] of Object.entries<string>(attributes)) chat.setAttribute(name, value);
  await document.body.appendChild(chat).updateComplete;
  return { host, chat };
}

Object.assign(window, { addChat });
