import type { Call, State } from './state.js';

const WIDTH = 76;

/** A value as JavaScript, on one line if it fits. */
function source(value: unknown, indent: string): string {
  if (typeof value === 'function') return String(value).replace(/\s+/g, ' ');
  if (value instanceof File) return `new File([bytes], ${JSON.stringify(value.name)})`;
  if (typeof value !== 'object' || !value) return JSON.stringify(value);
  // An object that cannot be written out says how it is made.
  if ('madeBy' in value) return String(value.madeBy);
  const inner = `${indent}  `;
  const isList = Array.isArray(value);
  const items = Object.entries(value)
    .filter(([, item]) => item !== undefined)
    .map(([key, item]) => (isList ? '' : `${key}: `) + source(item, inner));
  const line = isList ? `[${items.join(', ')}]` : items.length ? `{ ${items.join(', ')} }` : '{}';
  if (indent.length + line.length <= WIDTH) return line;
  return `${isList ? '[' : '{'}\n${items.map((item) => `${inner}${item},\n`).join('')}${indent}${isList ? ']' : '}'}`;
}

const callsOn = (target: string, calls: readonly Call[] = []) =>
  calls.map(([method, ...given]) => `${target}.${method}(${given.map((item) => source(item, '')).join(', ')});`);

function attribute([name, value]: [string, string]): string {
  const quote = value.includes('"') ? "'" : '"';
  return value ? ` ${name}=${quote}${value}${quote}` : ` ${name}`;
}

export const fence = (language: string, code: string) => `~~~~${language}\n${code.trim()}\n~~~~\n`;

/** The HTML and the script that give a state, as Markdown. */
export function markupOf(tag: string, state: State): string {
  const { attributes = {}, properties = {}, text = '', options = [], store } = state;
  const children = text + options.map((option) => `<option>${option}</option>`).join('');
  const statements = [
    ...Object.entries(properties).map(([name, value]) => `element.${name} = ${source(value, '')};`),
    ...(store ? [`element.store = createScriptedStore(${source(store, '')});`] : []),
    ...callsOn('element.store', state.script),
    ...callsOn('element', state.calls),
  ];
  const script = [
    ...(store ? ['import { createScriptedStore } from "@ghost-ui/core/testing";\n'] : []),
    `const element = document.querySelector("${tag}");`,
    ...statements,
  ];
  const element = `<${tag}${Object.entries(attributes).map(attribute).join('')}>${children}</${tag}>`;
  return fence('html', element) + (statements.length ? fence('js', script.join('\n')) : '');
}
