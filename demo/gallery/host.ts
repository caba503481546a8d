import type { ThreadSummary, GhostEventDetails, GhostEventName } from '../../src/index.js';
import type { ScriptedStore } from '../../src/testing/scripted-store.js';

type Target<Tag extends keyof HTMLElementTagNameMap> = HTMLElementTagNameMap[Tag];
type Answers = { [Name in GhostEventName]?: (element: never, detail: GhostEventDetails[Name]) => void };

const REPLY_DELAY_MS = 600;

function reply({ store }: { store?: ScriptedStore }): void {
  setTimeout(() => {
    const status = store?.getSnapshot().controller.status;
    if (!store || (status !== 'submitted' && status !== 'streaming')) return;
    store.write('No model answers in this example. The demo has a whole conversation.');
    store.finish();
  }, REPLY_DELAY_MS);
}

const onlyShow = () => {};

/** A list that has a set of threads, and the one in an app, carry out their own commands. */
function changeRows(list: Target<'ghost-thread-list'>, change: (rows: ThreadSummary[]) => ThreadSummary[]): void {
  if (Array.isArray(list.threads)) list.threads = change(list.threads as ThreadSummary[]);
}

const ANSWERS: Answers = {
  'ghost-send': reply,
  'ghost-retry': reply,
  'ghost-edit': reply,
  'ghost-approval': reply,
  'ghost-answer': reply,
  'ghost-version': onlyShow,
  'ghost-stop': onlyShow,
  'ghost-suggestion': onlyShow,
  'ghost-toggle': onlyShow,
  'ghost-thread-new': onlyShow,
  'ghost-feedback': (feedback: Target<'ghost-feedback'>, { value }) => (feedback.value = value),
  'ghost-branch': (picker: Target<'ghost-branch-picker'>, { index }) => (picker.index = index),
  'ghost-thread-select': (list: Target<'ghost-thread-list'>, { threadId }) => (list.selected = threadId),
  'ghost-thread-rename': (list: Target<'ghost-thread-list'>, { threadId, title }) =>
    changeRows(list, (rows) => rows.map((thread) => (thread.id === threadId ? { ...thread, title } : thread))),
  'ghost-thread-delete': (list: Target<'ghost-thread-list'>, { threadId }) =>
    changeRows(list, (rows) => rows.filter(({ id }) => id !== threadId)),
};

/** Does what an application would with each event, and prints the event under its card. */
export function playHost(cards: HTMLElement): void {
  for (const [name, answer] of Object.entries(ANSWERS)) {
    cards.addEventListener(name, (event) => {
      const { detail } = event as CustomEvent;
      const element = event.target as Element;
      element.closest('section')!.querySelector('output')!.value = `${name} ${JSON.stringify(detail)}`;
      answer(element as never, detail as never);
    });
  }
}
