import { createOpenCodeReducer } from '../../../../src/adapters/opencode/reducer.js';
import { expect, test } from 'vitest';

test("does not take a late report of the last turn's failure for the next message's", () => {
  const errorOf = (message) => ({ name: 'APIError', data: { message } });
  const info: any = { id: 'reply', role: 'assistant', time: { created: 1, completed: 2 }, error: errorOf('Refused.') };
  const reducer = createOpenCodeReducer();
  const apply = (type, properties) => reducer.apply({ type, properties: { sessionID: 'a', ...properties } } as any);
  reducer.load('a', { messages: [{ info, parts: [] }], requests: [] });
  expect(reducer.read().failure?.message).toBe('Refused.');

  reducer.beginTurn();
  apply('message.updated', { info });
  apply('session.error', { error: errorOf('APIError: Refused.\n    at call') });
  expect(reducer.read().failure).toBeUndefined();
  apply('session.error', { error: errorOf('No such agent.') });
  expect(reducer.read().failure?.message).toBe('No such agent.');
});
