// The practical limit over HTTP: no SDK and no state. Each delta goes straight to the page as plain text.
import { end, mount as mountText, push } from './limit.js';

async function send(url) {
  const messages = [{ role: 'user', parts: [{ type: 'text', text: 'Go on.' }] }];
  const { body } = await fetch(url, { method: 'POST', body: JSON.stringify({ messages }) });
  const decoder = new TextDecoder();
  let rest = '';
  for await (const bytes of body) {
    const events = (rest + decoder.decode(bytes, { stream: true })).split('\n\n');
    rest = events.pop();
    for (const event of events.filter((text) => text.startsWith('data: {'))) {
      const { type, delta, input } = JSON.parse(event.slice('data: '.length));
      if (type === 'text-delta') push(delta);
      if (type === 'tool-input-available') push(`\n${JSON.stringify(input)}\n`);
    }
  }
  end();
}

export function mount(container, history, { url }) {
  mountText(container, history.length ? history : [{ text: '' }]);
  const composer = document.body.appendChild(document.createElement('textarea'));
  composer.style = 'position: fixed; top: 0; right: 0';
  composer.onkeydown = ({ key }) => void (key === 'Enter' && send(url));
}
