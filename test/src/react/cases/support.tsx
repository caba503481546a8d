import { createChatRuntimeStore } from '@ghost-ui/core/chat-runtime';
import { StrictMode } from 'react';
import { flushSync } from 'react-dom';
import { createRoot } from 'react-dom/client';

const cases = new Map<string, () => unknown>();
const cleanups: (() => void)[] = [];
let logged: string[] = [];
console.error = (...args) => logged.push(args.join(' '));

window.caseNames = [];
/** Resolves with what React complained of. */
window.runCase = async (name) => {
  logged = [];
  try {
    await cases.get(name)!();
  } finally {
    for (const cleanup of cleanups.splice(0)) cleanup();
  }
  return logged;
};

export function test(name: string, run: () => unknown): void {
  cases.set(name, run);
  window.caseNames.push(name);
}

export const afterCase = (cleanup: () => void) => cleanups.push(cleanup);

/** Drops the complaints that a case provokes on purpose. */
export const allowErrors = (pattern: RegExp) => (logged = logged.filter((line) => !pattern.test(line)));

export function render(node, options?) {
  const container = document.body.appendChild(document.createElement('div'));
  const root = createRoot(container, options);
  const rerender = (next) => flushSync(() => root.render(<StrictMode>{next}</StrictMode>));
  afterCase(() => (root.unmount(), container.remove()));
  rerender(node);
  return { container, rerender, root };
}

export async function until(condition: () => unknown) {
  const deadline = Date.now() + 30_000;
  while (!condition()) {
    if (Date.now() > deadline) throw new Error(`Never true: ${condition}`);
    await new Promise(requestAnimationFrame);
  }
  return condition() as any;
}

/** The text that a reader sees, through shadow roots and slots. */
export function textOf(node: Node): string {
  if (node instanceof Text) return node.data;
  const children =
    node instanceof HTMLSlotElement ? node.assignedNodes({ flatten: true }) : (node.shadowRoot ?? node).childNodes;
  return [...children].map(textOf).join('');
}

export const codeOf = (command: Promise<unknown>) =>
  command.then(
    () => 'accepted',
    (error) => error.code,
  );
export const message = (id, text): any => ({ id, actor: 'user', parts: [{ type: 'text', text }] });

/** A list of notes that the application owns. */
export function createNotes({ server = true } = {}) {
  const listeners = new Set<() => void>();
  const send = ({ text }) => {
    state = { ...state, messages: [...state.messages, message(`n${state.messages.length}`, text)] };
    listeners.forEach((listener) => listener());
  };
  let state: any = {
    identity: { threadId: 'notes', revision: 0 },
    messages: [message('n0', 'First')],
    capabilities: { send: { support: 'supported', available: true } },
    controller: { status: 'ready', send },
  };
  const initial = state;
  const store = createChatRuntimeStore({
    getSnapshot: () => state,
    getServerSnapshot: server ? () => initial : undefined,
    subscribe: (listener) => (listeners.add(listener), () => listeners.delete(listener)),
  });
  return { store, listeners, send };
}
