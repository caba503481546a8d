import { projectA2a } from '@ghost-ui/core/adapters/a2a';
import { projectAgUi } from '@ghost-ui/core/adapters/ag-ui';
import { projectAiSdk } from '@ghost-ui/core/adapters/ai-sdk';
import { projectEve } from '@ghost-ui/core/adapters/eve';
import { projectLangGraph } from '@ghost-ui/core/adapters/langgraph';
import { projectLocal } from '@ghost-ui/core/adapters/local';
import { createManagedAgentReducer, projectManagedAgent } from '@ghost-ui/core/adapters/managed-agent';
import { projectOpenCode } from '@ghost-ui/core/adapters/opencode';
import { projectTanStack } from '@ghost-ui/core/adapters/tanstack';
import { AIMessage } from '@langchain/core/messages';
import { emptySessionView } from 'eve/events';
import { describe, expect, test } from 'vitest';
import { createOpenCodeReducer } from '../../../src/adapters/opencode/reducer.js';

const text = (text) => ({ type: 'text', text });
const call = { id: 'call', callId: 'call', callID: 'call', toolCallId: 'call', name: 'run', toolName: 'run' };
const interrupts: any[] = [{ id: 'ask', reason: 'tool_call', toolCallId: 'missing' }];

/** How each backend spells a reply, a text, and a call with a given state and input. */
const BACKENDS: Record<string, any> = {
  local: {
    project: (messages) => projectLocal({ messages }),
    reply: (id, parts, createdAt) => ({ id, actor: 'assistant', parts, createdAt }),
    tool: (state, input) => ({ ...call, type: 'tool', state, input }),
  },
  'ai-sdk': {
    project: (messages) => projectAiSdk({ messages }),
    reply: (id, parts) => ({ id, role: 'assistant', parts }),
    tool: (state, input) => ({ ...call, type: 'dynamic-tool', state, input }),
  },
  'ag-ui': {
    project: (messages) => projectAgUi({ messages, interrupts }),
    reply: (id, content) => ({ id, role: 'assistant', content }),
  },
  tanstack: {
    project: (messages) => projectTanStack({ messages, interrupts }),
    reply: (id, parts, createdAt) => ({ id, role: 'assistant', parts, createdAt }),
    text: (content) => ({ type: 'text', content }),
    tool: (state, input) => ({ ...call, type: 'tool-call', state, arguments: input }),
  },
  langgraph: {
    project: (messages) => projectLangGraph({ messages, interrupts: [null as any, { id: 'ask', value: cycle() }] }),
    reply: (id, content) => Object.assign(new AIMessage({ id, content: [] }), { content, tool_calls: [null] }),
  },
  eve: {
    project: (messages) => projectEve({ messages, view: emptySessionView(), status: 'idle' }),
    reply: (id, parts) => ({ id, role: 'assistant', parts }),
    tool: (state, input) => ({ ...call, type: 'tool', state, input }),
  },
  a2a: {
    project: (messages) => projectA2a({ messages }),
    reply: (messageId, parts) => ({ messageId, role: 2, parts }),
    text: (value) => ({ content: { $case: 'text', value } }),
  },
  opencode: {
    project(messages) {
      const reducer = createOpenCodeReducer();
      reducer.load('session', { messages, requests: [] });
      return projectOpenCode({ messages: reducer.read().records });
    },
    reply: (id, parts, created) => ({ info: { id, role: 'assistant', time: { created } }, parts }),
    tool: (status, input) => ({ ...call, type: 'tool', tool: 'run', state: { status, input } }),
  },
  'managed-agent': {
    project: (events) => projectManagedAgent({ messages: events.map((event) => event && { event }) }),
    reply: (id, content, processed_at) => ({ id, type: 'agent.message', content, processed_at }),
  },
};

function cycle() {
  const value: any = { type: 'loop' };
  return Object.assign(value, { left: value, right: [value] });
}

describe.for(Object.keys(BACKENDS))('%s', (name) => {
  const { project, reply, tool, text: native = text } = BACKENDS[name];

  /** Projects bad records between two good ones, which must survive, and returns what became of them. */
  function shown(...records) {
    const messages = project([reply('first', [native('First')]), ...records, reply('last', [native('Last')])]);
    expect([messages[0].parts[0], messages.at(-1).parts[0]]).toMatchObject([text('First'), text('Last')]);
    expect(new Set(messages.map(({ id }) => id)).size).toBe(messages.length);
    return messages.slice(1, -1);
  }

  test.for([[null], [7], [{}]])('shows an error for the record %j', ([record]) => {
    expect(shown(record).flatMap(({ parts }) => parts)).toContainEqual(
      expect.objectContaining({ type: 'error', message: expect.stringContaining('could not be read') }),
    );
  });

  test('shows an error for parts that are no list', () => {
    expect(shown(reply('bad', 7))).toMatchObject([{ status: 'error' }]);
  });

  test('keeps a null part and a cyclic one as unknown, beside the rest of their message', () => {
    const [{ parts }] = shown(reply('bad', [null, native('Kept'), cycle()]));
    expect(parts).toMatchObject([{ type: 'unknown' }, text('Kept'), { type: name === 'local' ? 'loop' : 'unknown' }]);
  });

  test('shows both messages that share an ID', () => {
    const twins = shown(reply('twin', [native('One'), cycle()]), reply('twin', [native('Two'), cycle()]));
    expect(twins.map(({ parts }) => parts[0].text)).toEqual(['One', 'Two']);
  });

  test('leaves out a date that is none', () => {
    expect(shown(reply('bad', [native('Kept')], 'someday'))[0]).not.toHaveProperty('createdAt');
  });

  test.runIf(tool)('neither completes nor offers a call in an unknown state', () => {
    const [part] = shown(reply('bad', [tool('levitating', cycle())]))[0].parts;
    expect(['unknown', 'input']).toContain(part.type === 'tool' ? part.state : part.type);
    expect(part.approval).toBeUndefined();
  });
});

test("a malformed event in a managed agent's log is kept, and the log goes on", () => {
  const say = (id) => ({ id, type: 'agent.message', content: [text(id)] });
  const events: any[] = [say('first'), null, { id: 'bad', type: 'session.status_idle' }, say('last')];
  const reducer = createManagedAgentReducer();
  reducer.apply({ type: 'replay', events, archived: false, running: false });
  expect(projectManagedAgent({ messages: reducer.read().records }).map(({ parts }) => parts)).toMatchObject([
    [text('first'), { type: 'unknown', id: 'bad' }],
    [text('last')],
  ]);
});
