import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { BlockList } from '../../elements/parts/message-parts/block-list.js';
import { RunJoiner } from '../../elements/parts/run/join-runs.js';
import { describeCall } from '../../elements/parts/tool/describe-call.js';
import { runStrings } from '../../elements/shared/i18n/run-strings.js';
import { Probe } from '../../src/testing/probe.js';
import { toolViews } from '../docs/examples/tool-labels.js';

const localizer: any = { text: (key, { target }) => runStrings[key].replace('{target}', target) };
const call = (toolName, input, more = {}): any => ({
  type: 'tool',
  toolCallId: toolName,
  toolName,
  input,
  state: 'output',
  ...more,
});

describe('the words of a step', () => {
  const path = 'src/auth.ts';
  const denied = { approval: { id: 'a', state: 'denied' } };
  test.for([
    [call('read_file', { path }, { state: 'running' }), 'Reading src/auth.ts'],
    [call('Edit', { file_path: path }), 'Edited src/auth.ts'],
    [call('edit', { filePath: path }, { state: 'input' }), 'Edit src/auth.ts'],
    [call('edit', { filePath: path }, denied), 'Edit src/auth.ts'],
    [call('write', { path }, { output: { success: false } }), 'Write src/auth.ts'],
    [call('write', { path }, { output: 'Error: the disk is full' }), 'Write src/auth.ts'],
    [call('bash', { command: 'cd app\nnpm test' }), 'Ran cd app…'],
    [call('bash', { command: '\u001b[1mls' }), 'Ran ls'],
    [call('web_fetch', { url: 'https://a.example/' }), 'Fetched https://a.example/'],
    [call('read', { filePath: `/home/${'a'.repeat(40)}/app/${path}` }), 'Read …/app/src/auth.ts'],
    [call('read', { sensor: 4 }), 'Read'],
    [call('getWeather', { apiKey: 'secret', city: 'Porto' }), 'Get weather Porto'],
    [call('constructor', {}), 'Constructor'],
    [call('run_query', { sql: 'SELECT 1' }, { state: 'running' }), 'Querying the orders'],
  ])('$1', ([given, label]) => {
    expect(describeCall(given, { localizer, toolViews }).label).toBe(label);
  });

  test('a standard name with another shape, or with half its arguments, has no view', () => {
    const calls = [
      call('edit', { path, edits: [] }),
      call('bash', { restart: true }),
      call('todowrite', { todos: ['one'] }),
      call('edit', { path, oldString: 'one', newString: 'o' }, { state: 'input-streaming' }),
    ];
    for (const given of calls) expect(describeCall(given, { localizer }).view).toBeUndefined();
  });

  test("the manual's view is mapped from its call", () => {
    const { view } = describeCall(call('run_query', { sql: 'SELECT 1' }), { localizer, toolViews });
    expect(view).toEqual({ name: 'code', code: 'SELECT 1', language: 'sql' });
  });
});

test('rows and blocks that are kept from update to update equal those that are made afresh', () => {
  let seed = 11;
  const below = (bound) => (seed = (seed * 48271) % 2147483647) % bound;
  const PARTS = [
    () => call('read', below(9)),
    () => call('hidden', below(9)),
    () => ({ type: 'text', text: 'ab '.slice(below(4)) }),
    () => ({ type: 'citation', sourceId: 's' }),
    () => ({ type: 'source', id: 's' }),
    () => ({ type: 'reasoning', text: 'Hm' }),
    () => null,
  ];
  const changed = (list, make) => {
    const at = below(3) ? list.length - below(2) : below(list.length + 1);
    return below(5) ? list.toSpliced(Math.max(0, at), below(2), make(list[at])) : list.toSpliced(at, 1);
  };
  const custom = { applies: (part) => part.toolName === 'hidden', draw: () => null };

  for (let round = 0; round < 40; round++) {
    const [joiner, list] = [new RunJoiner(), new BlockList()];
    let messages = [];
    for (let step = 0; step < 40; step++) {
      messages = changed(messages, (old) => ({
        id: below(6) && old ? old.id : `m${below(9)}`,
        actor: below(8) ? 'assistant' : 'user',
        parts: changed(old?.parts ?? [], () => PARTS[below(PARTS.length)]()),
      }));
      expect(joiner.join(messages)).toEqual(new RunJoiner().join(messages));
      if (!messages.length) continue;
      const fresh = new BlockList();
      fresh.update(messages, custom, true);
      list.update(messages, custom, false);
      expect(list.blocks).toEqual(fresh.blocks);
    }
  }
});

describe('the time of a run', () => {
  const reads = ['a', 'b', 'c'].map((name) => call(name, {}));
  const work = (ms) => vi.setSystemTime(Date.now() + ms);

  function open(options = {}) {
    const runtime = createLocalRuntime({
      async *run({ decisions }) {
        if (!decisions.length) yield* reads;
        await chat.until('the reads', () => chat.parts('tool').length >= 3);
        work(4000);
        yield decisions.length
          ? call('pay', 'rent')
          : call('pay', 'rent', { state: 'approval', approval: { id: 'a', state: 'pending' } });
      },
      ...options,
    });
    onTestFinished(runtime.dispose);
    const chat = new Probe(runtime, 2000);
    return { chat, save: () => JSON.parse(JSON.stringify(runtime.save())) };
  }

  test('leaves out the wait for the reader, survives a reload, and is not made up for history', async () => {
    vi.useFakeTimers({ toFake: ['Date'] });
    onTestFinished(() => void vi.useRealTimers());
    const first = open();
    await first.chat.snapshot.controller.send({ text: 'Pay' });
    await first.chat.decision('rent', true);
    await first.chat.idle();
    work(60_000);

    const { chat, save } = open({ saved: first.save() });
    await chat.decide('rent', true);
    await chat.until('the result', () => chat.tool('rent').state === 'output');
    await chat.idle();
    expect(open({ saved: save() }).chat.replies[0].workTime).toEqual({ ms: 8000 });
    expect(open({ saved: { ...save(), facts: [] } }).chat.replies[0].workTime).toBeUndefined();
  });
});
