// Replies that grow by units, such as a sentence with its citation. A unit is a generator that yields after each change.
import { playing, reply, showChat } from '../lib/live-chat.js';

const TOKEN_LENGTH = 12;

/** Changes a reply's parts as an adapter does: what has not changed keeps its reference. */
class Writer {
  parts = [];

  add(part) {
    this.parts = [...this.parts, part];
  }

  change(index, fields) {
    this.parts = this.parts.with(index, { ...this.parts.at(index), ...fields });
  }

  *write(text, type = 'text') {
    if (this.parts.at(-1)?.type !== type) this.add({ type, text: '' });
    for (let at = 0; at < text.length; at += TOKEN_LENGTH)
      yield this.change(-1, { text: this.parts.at(-1).text + text.slice(at, at + TOKEN_LENGTH) });
  }
}

const sentence = (index) => `Finding ${index} is that **beans** grow well in a sunny bed.`;
const paragraphEnd = (index) => (index % 3 === 2 ? '\n\n' : ' ');
const source = (index) => ({
  type: 'source',
  id: `s${index}`,
  url: `https://example.com/${index}`,
  title: `Page ${index}`,
});
const call = (index, state) => ({
  type: 'tool',
  toolCallId: `c${index}`,
  toolName: 'read_file',
  state,
  input: { path: `src/${index}.ts` },
});
const RESULT = { state: 'output', output: 'export {};' };

function* cited(writer, index) {
  yield* writer.write(paragraphEnd(index) + sentence(index));
  if (index < 10) writer.add(source(index));
  yield writer.add({ type: 'citation', sourceId: `s${index % 10}` });
}

function* citedWithNewSource(writer, index) {
  yield* writer.write(paragraphEnd(index) + sentence(index));
  writer.add(source(index));
  yield writer.add({ type: 'citation', sourceId: `s${index}` });
}

function* thoughtAndText(writer, index) {
  yield* writer.write(sentence(index), index % 2 ? 'text' : 'reasoning');
}

function* step(writer, index) {
  yield* writer.write(sentence(index));
  yield writer.add(call(index, 'running'));
  yield writer.change(-1, RESULT);
}

function* formula(writer, index) {
  yield* writer.write(`${sentence(index)}\n\n$$\n\\frac{x_{${index}}^2 + \\sqrt{2}}{\\sum_{i=1}^{n} y_i} = 1\n$$\n\n`);
}

function* formulaAlone(writer, index) {
  yield* writer.write(`$$\n\\frac{x_{${index}}^2 + \\sqrt{2}}{\\sum_{i=1}^{n} y_i} = 1\n$$\n`);
}

function* itemWithFence(writer, index) {
  const code = `   const total${index} = items.reduce(add, 0);\n   console.log(total${index});\n`;
  yield* writer.write(`${index + 1}. ${sentence(index)}\n\n   \`\`\`js\n${code}   \`\`\`\n\n`);
}

function* lineOfFenceInItem(writer, index) {
  yield* writer.write(`${index ? '' : '1. Run this:\n\n   ```js\n'}   const total${index} = items.reduce(add, 0);\n`);
}

/** Shows the writer's reply. What it returns plays `changes`, one in each frame. */
function prepare(writer, changes) {
  const { publish } = showChat([reply(writer.parts)]);
  function update() {
    changes.next();
    publish([reply(writer.parts)]);
  }
  return playing(update, 40);
}

/** A scene that goes on with a reply of `size` units. */
const growing = (unit) => (size) => {
  const writer = new Writer();
  for (let index = 0; index < size; index++) Array.from(unit(writer, index));
  function* changes() {
    for (let index = size; ; index++) yield* unit(writer, index);
  }
  return prepare(writer, changes());
};

/** All calls have started at once. They report progress, and end, in no order. */
function parallelCalls(size) {
  const writer = new Writer();
  for (let index = 0; index < size; index++) writer.add(call(index, 'running'));
  function* changes() {
    for (let count = 0; ; count++) {
      const index = (Math.floor(count / 3) * 7) % size;
      yield writer.change(index, count % 3 === 2 ? RESULT : { output: `${count} lines so far` });
    }
  }
  return prepare(writer, changes());
}

/** The smaller size of each scene, and what prepares it. */
export const replies = {
  citations: [30, growing(cited)],
  'citations, each of a new source': [30, growing(citedWithNewSource)],
  'parts of reasoning and text': [30, growing(thoughtAndText)],
  'parts of a run': [30, growing(step)],
  'parallel calls': [30, parallelCalls],
  'display formulas': [30, growing(formula)],
  'display formulas in one paragraph': [30, growing(formulaAlone)],
  'fences in list items': [30, growing(itemWithFence)],
  'lines of a fence in a list item': [100, growing(lineOfFenceInItem)],
};
