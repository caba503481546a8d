import assert from 'node:assert/strict';
import { test } from 'node:test';
import { total } from '../src/cart.js';

// The stack of a failed assertion is only the test runner's own code.
Error.stackTraceLimit = 1;

const items = [
  { price: 12.5, count: 2 },
  { price: 15, count: 1 },
];

test('adds up the items', () => {
  assert.equal(total(items), 40);
});

test('takes a percentage off', () => {
  assert.equal(total(items, 10), 36);
});
