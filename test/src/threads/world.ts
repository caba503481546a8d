// Tabs in one process: sets of threads over one storage, which can fail, lose an answer, or be cut off from one tab.

import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { createThreads } from '@ghost-ui/core/threads';
import { expect, onTestFinished } from 'vitest';
import { createId } from '../../../runtime/id.js';
import { textOf } from '../../../runtime/transcript.js';
import { createMemoryStorage } from '../../../src/threads/storage/memory.js';

export const json = (value) => value && JSON.parse(JSON.stringify(value));
export const textsOf = (messages) => messages.map(textOf);

export function createWorld({ persist = createId() } = {}) {
  const stored = createMemoryStorage();
  const holds = new Map<string, PromiseWithResolvers<void>>();
  /** How often each tool ran, and the history of each request. */
  const executions: string[] = [];
  const histories: string[][] = [];

  function hold(key: string) {
    if (!holds.has(key)) {
      let resolve;
      const promise = new Promise<void>((done) => (resolve = done));
      holds.set(key, { promise, resolve } as any);
    }
    return holds.get(key)!;
  }

  /** A prompt is `hold KEY`, `tool KEY`, `browser KEY`, `fail`, or anything else, which is echoed. */
  async function* run({ prompt, decisions, messages }) {
    histories.push(textsOf(messages));
    const [verb, key] = prompt.split('\n\n').at(-1).split(' ');
    const call = { type: 'tool', toolCallId: `call-${key}`, input: { key } };
    if (decisions.length) {
      if (decisions[0].approved) executions.push(key);
      return yield [
        { ...call, toolName: 'deploy', state: 'output', output: 'ok', approval: { id: key, state: 'approved' } },
        'Done',
      ];
    }
    if (messages.at(-1).actor === 'assistant') return yield 'Done';
    if (verb === 'fail') throw new Error('The model is away.');
    if (verb === 'tool')
      return yield { ...call, toolName: 'deploy', state: 'approval', approval: { id: key, state: 'pending' } };
    yield `Re: ${verb}`;
    if (verb === 'hold' || verb === 'browser') await hold(key).promise;
    yield verb === 'browser' ? { ...call, toolName: 'paint', state: 'input' } : ` ${key ?? ''}`.trimEnd();
  }
  const tools = { paint: { description: 'Paints', parameters: {}, execute: ({ key }) => void executions.push(key) } };

  function createLink() {
    const link = { failure: undefined as any, losesAnswers: false, before: (() => {}) as (name: string) => unknown };
    const through = (name: string) => async (first, second?) => {
      await link.before(name);
      if (link.failure) throw link.failure;
      const result = await stored[name](json(first), name === 'save' ? second : undefined);
      if (link.losesAnswers && name === 'save') throw new Error('The answer was lost.');
      return json(result);
    };
    return {
      link,
      storage: Object.fromEntries(['list', 'load', 'save', 'remove'].map((name) => [name, through(name)])) as any,
    };
  }

  const runtimeOptions = { run, tools } as any;

  function openTab(options = {}) {
    const { link, storage } = createLink();
    const threads = createThreads({
      persist,
      storage,
      runtime: (thread) => createLocalRuntime({ ...runtimeOptions, ...thread }),
      ...options,
    });
    threads.subscribe(() => {});
    onTestFinished(threads.dispose);
    const open = () => threads.getSnapshot().open;
    const chat = () => open().store.getSnapshot();
    const idle = () => expect.poll(() => chat().controller.status).toMatch(/ready|error/);
    return {
      threads,
      link,
      open,
      chat,
      idle,
      texts: () => textsOf(chat().messages),
      rows: (field = 'title') => threads.getSnapshot().list.items.map((row) => row[field]),
      send: (text: string) => chat().controller.send({ text }),
      /** Sends a message, and waits until its reply has ended and is stored. */
      async say(text: string) {
        await chat().controller.send({ text });
        await idle();
        await settled(open().id);
      },
      approve: (key: string) =>
        chat().controller.respondToToolApproval({
          messageId: chat().messages.at(-1)!.id,
          toolCallId: `call-${key}`,
          approvalId: key,
          approved: true,
        }),
    };
  }

  const settled = (id: string) =>
    expect
      .poll(async () => await stored.load(id).then((record) => !!record?.saved?.messages.length && !record.claim))
      .toBe(true);

  return {
    persist,
    stored,
    executions,
    histories,
    runtimeOptions,
    createLink,
    openTab,
    settled,
    release: (key: string) => hold(key).resolve(),
  };
}
