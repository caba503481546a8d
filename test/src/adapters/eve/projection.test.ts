import { projectEve } from '@ghost-ui/core/adapters/eve';
import { emptySessionView } from 'eve/events';
import { expect, test } from 'vitest';

function partsOf(part: any, metadata = {}) {
  const messages = [{ id: 'reply', role: 'assistant' as const, parts: [part], metadata }];
  return projectEve({ messages, view: emptySessionView(), status: 'idle' })[0].parts;
}

const asked = (request: object, rest = {}) => ({
  type: 'interaction',
  interactionId: 'a',
  status: 'open',
  request,
  ...rest,
});

test('a sign-in is a notice with a link, and nothing to answer', () => {
  const signIn = { name: 'calendar', url: 'https://example.com/sign-in', userCode: 'AB-12' };
  const request = { kind: 'sign-in', prompt: 'Sign in.', signIn };
  expect(partsOf(asked(request))).toMatchObject([
    { type: 'activity', state: 'pending', label: 'Sign in. AB-12' },
    { type: 'source', url: signIn.url },
  ]);
  expect(partsOf(asked(request, { status: 'settled', outcome: 'expired' }))).toMatchObject([{ state: 'cancelled' }]);
});

test('a budget prompt is a question', () => {
  const options = [{ id: 'continue', label: 'Continue' }];
  expect(partsOf(asked({ kind: 'budget', prompt: 'Go on?', options }))).toMatchObject([
    { type: 'input-request', state: 'pending', fields: [{ options: [{ value: 'continue' }] }] },
  ]);
});

test('a call that policy rejects is denied with nobody asked', () => {
  expect(partsOf({ type: 'tool', callId: 'a', name: 'deploy', state: 'rejected' })).toMatchObject([
    { state: 'cancelled', approval: { state: 'denied', automatic: true } },
  ]);
});

test('keeps a structured result, and a part that it does not know', () => {
  expect(partsOf({ type: 'hologram' }, { result: { total: 5 } })).toMatchObject([
    { type: 'unknown', raw: { type: 'hologram' } },
    { type: 'data', name: 'result', data: { total: 5 } },
  ]);
});
