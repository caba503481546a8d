import * as smd from 'streaming-markdown';
import { addRow, scroller } from '../lib/scroller.js';

let list, parser;
const addUser = (text) => addRow(list, 'user').append(text);
const addReply = () => (parser = smd.parser(smd.default_renderer(addRow(list, 'prose'))));

export function mount(container, history) {
  list = scroller(container);
  for (const { role, text } of history) {
    if (role === 'user') addUser(text);
    else {
      addReply();
      push(text);
      end();
    }
  }
}
export function begin(prompt) {
  addUser(prompt);
  addReply();
}
export const push = (delta) => smd.parser_write(parser, delta);
export const end = () => smd.parser_end(parser);
