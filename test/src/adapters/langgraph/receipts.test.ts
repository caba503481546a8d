import { expect, test } from 'vitest';
import { metadataOf, receiptsTakenIn } from '../../../../src/adapters/langgraph/receipts.js';

const run = (status, state?) => ({
  status,
  kwargs: { command: { resume: {} } },
  metadata: state && metadataOf([{ messageId: 'reply', toolCallId: 'call', approval: { id: 'request', state } }]),
});

test.for([
  ['a run that succeeded', [run('success', 'approved')], [], ['approved']],
  ['a run that failed after the tool', [run('error', 'approved')], [], ['approved']],
  ['a run that was stopped in the queue', [run('interrupted', 'approved')], [{ id: 'request' }], []],
  ['a second try after that', [run('interrupted', 'approved'), run('success', 'denied')], [], ['denied']],
  ["a run that came after another tab's", [run('success', 'denied'), run('success', 'approved')], [], ['denied']],
  ["a run that failed after another client's", [run('success'), run('error', 'approved')], [], []],
  ['two runs that both failed', [run('error', 'denied'), run('error', 'approved')], [], []],
  ['metadata of another shape', [{ status: 'success', metadata: { ghost: { receipts: [null, {}] } } }], [], []],
])('the receipt of %s', ([, runs, open, states]) => {
  expect(receiptsTakenIn(runs, open).map(({ approval }) => approval.state)).toEqual(states);
});
