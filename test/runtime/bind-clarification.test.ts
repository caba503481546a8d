import { bindClarification } from '@ghost-ui/core/chat-model';
import { expect, test, vi } from 'vitest';
import { ANSWER, asking, outcome, question } from './host.js';

function bind() {
  let messages = asking();
  const respond = vi.fn();
  const answer = bindClarification({ getCurrent: () => messages, respond });
  return { answer, respond, show: (more) => (messages = asking([question(more)])) };
}

test('each revision takes one answer, though its promise has resolved', async () => {
  const { answer, respond, show } = bind();
  await answer(ANSWER);
  expect(await outcome(answer(ANSWER))).toBe('duplicate');
  show({ revision: 2 });
  expect(await outcome(answer(ANSWER))).toBe('stale');
  await answer({ ...ANSWER, revision: 2 });
  expect(respond.mock.calls).toEqual([[ANSWER], [{ ...ANSWER, revision: 2 }]]);
});

test('an answer that failed can be given again', async () => {
  const { answer, respond } = bind();
  respond.mockRejectedValueOnce(new Error('Down'));
  await expect(answer(ANSWER)).rejects.toThrow('Down');
  await answer(ANSWER);
  expect(respond).toHaveBeenCalledTimes(2);
});

test('a settled question and a malformed answer are refused', async () => {
  const { answer, respond, show } = bind();
  expect(await outcome(answer({ ...ANSWER, revision: -1 }))).toBe('invalid');
  show({ state: 'cancelled' });
  expect(await outcome(answer(ANSWER))).toBe('stale');
  expect(respond).not.toHaveBeenCalled();
});
