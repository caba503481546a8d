import '@ghost-ui/core';
import { createAiSdkRuntime, type AiSdkRuntime, type SavedAiSdkThread } from '@ghost-ui/core/adapters/ai-sdk';
import { createId } from '@ghost-ui/core/adapter-kit';
import { html } from 'lit';
import { keepSaved } from './keep-saved.ts';
import { model } from './model-note.ts';

const chat = document.querySelector('ghost-chat')!;
const list = document.querySelector('ghost-thread-list')!;
const sidebar = document.querySelector('nav')!;
const problem = document.querySelector<HTMLElement>('#problem')!;

/** A thread's runtime outlives a switch, so that its reply goes on arriving. */
const runtimes = new Map<string, Promise<AiSdkRuntime>>();
const ratings = new Map<string, 'up' | 'down' | null>();

async function api(path: string, method = 'GET', body?: object) {
  const response = await fetch(`/api/${path}`, { method, body: body && JSON.stringify(body) });
  if (!response.ok) throw new Error(`The demo's server answered ${response.status}.`, { cause: response.status });
  return response.json();
}

const threadPath = (id: string) => `threads/${encodeURIComponent(id)}`;

async function refreshList(): Promise<void> {
  list.threads = await api('threads');
}

/** Moves a runtime to a new row of the list, and returns that row's ID. */
function moveToNewThread(oldId: string): string {
  const id = createId();
  runtimes.set(id, runtimes.get(oldId)!);
  runtimes.delete(oldId);
  if (list.selected === oldId) history.replaceState(null, '', `#${(list.selected = id)}`);
  return id;
}

/** A tab never saves over what another has stored. If it has messages of its own, its thread becomes a second chat. */
function createSaver(id: string, revision: number, stored: SavedAiSdkThread | undefined) {
  return async function save(thread: SavedAiSdkThread): Promise<void> {
    try {
      list.threads = await api(threadPath(id), 'PUT', { revision, saved: { ...thread, threadId: id } });
      revision++;
      stored = thread;
    } catch (error) {
      if ((error as Error).cause !== 409) throw error;
      const lastId = thread.messages.at(-1)!.id;
      if (!runtimes.has(id) || lastId === stored?.messages.at(-1)?.id) return;
      id = moveToNewThread(id);
      revision = 0;
      await save(thread);
    }
  };
}

async function createRuntime(threadId: string): Promise<AiSdkRuntime> {
  const [{ saved, revision }, { name }] = await Promise.all([api(threadPath(threadId)), model]);
  const runtime = createAiSdkRuntime({
    url: '/api/chat',
    threadId,
    saved,
    inlineFiles: true,
    questionTools: ['ask'],
    // Only the scripted model's reasoning is known to be a summary.
    classifyReasoning: () => (name ? 'private' : 'summary'),
  });
  keepSaved(runtime, createSaver(threadId, revision, saved));
  return runtime;
}

/** The address names the open thread, so that a reload comes back to it. */
async function openThread(): Promise<void> {
  if (!location.hash) history.replaceState(null, '', `#${createId()}`);
  const id = (list.selected = location.hash.slice(1));
  if (!runtimes.has(id)) runtimes.set(id, createRuntime(id));
  const runtime = await runtimes.get(id)!.catch(() => void runtimes.delete(id));
  // Another thread may have been picked while this one was loading.
  if (list.selected !== id) return;
  problem.hidden = !!runtime;
  if (runtime) chat.store = runtime;
  else if (chat.store) {
    // The last thread stays on screen and takes the next message, so the list and the address must name it.
    list.selected = chat.store.getSnapshot().identity.threadId;
    history.replaceState(null, '', `#${list.selected}`);
  }
}

function goTo(threadId: string): void {
  location.hash = threadId;
  if (sidebar.matches(':popover-open')) sidebar.hidePopover();
  chat.focus();
}

list.addEventListener('ghost-thread-select', ({ detail }) => goTo(detail.threadId));
list.addEventListener('ghost-thread-new', () => goTo(createId()));
list.addEventListener('ghost-thread-rename', async ({ detail: { threadId, title } }) => {
  list.threads = await api(threadPath(threadId), 'PATCH', { title });
});
list.addEventListener('ghost-thread-delete', async ({ detail: { threadId } }) => {
  // A runtime that was still replying would save the thread again.
  (await runtimes.get(threadId))?.dispose();
  runtimes.delete(threadId);
  if (list.selected === threadId) goTo(createId());
  list.threads = await api(threadPath(threadId), 'DELETE');
});

function showRatings(): void {
  chat.renderers = {
    actions: ({ message: { id, actor } }) =>
      actor === 'assistant'
        ? html`<ghost-feedback message-id=${id} .value=${ratings.get(id) ?? null}></ghost-feedback>`
        : null,
  };
}

chat.addEventListener('ghost-feedback', ({ detail }) => {
  ratings.set(detail.messageId!, detail.value);
  showRatings();
});

chat.suggestions = [
  'Show me some Markdown',
  'Check the weather',
  'Deploy the release',
  'Explain with sources',
  'Plan a trip',
  'Fail on purpose',
  'Write a long reply',
];
showRatings();
addEventListener('hashchange', openThread);
await Promise.all([openThread(), refreshList()]);
