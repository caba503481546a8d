import '@ghost-ui/core';
import { render } from '@lit-labs/ssr';
import { collectResultSync } from '@lit-labs/ssr/lib/render-result.js';
import { html } from 'lit';
import { expect, it } from 'vitest';

const call = (toolName, input, state = 'output') => ({ type: 'tool', toolCallId: 'call', toolName, input, state });

it('renders a run of several messages on a server as one folded row, with its plan', () => {
  const messages = [
    call('read_file', { path: 'folded.ts' }),
    call('write_todos', { todos: [{ content: 'Run the tests', status: 'pending' }] }),
    call('read_file', { path: 'missing.ts' }, 'error'),
    { type: 'text', text: 'The answer.' },
  ].map((part, index) => ({ id: `step-${index}`, actor: 'assistant', parts: [part] }));
  const page = collectResultSync(render(html`<ghost-thread .messages=${messages}></ghost-thread>`));
  expect(page.match(/<ghost-message\s/g)).toHaveLength(1);
  for (const words of ['3 steps', 'missing.ts', 'The answer.', 'Run the tests']) expect(page).toContain(words);
  expect(page).not.toContain('folded.ts');
});
