import { expect, test } from 'vitest';
import { bundle } from '../../runtime/bundle.js';

const SDK = /^(ai$|@ai-sdk|@ag-ui|@tanstack|@langchain)/;

test.for(['chat-runtime-react', 'vue', 'svelte', 'angular'])('%s imports no SDK', async (entry) => {
  const { packages } = await bundle(entry);
  expect(packages).not.toEqual([]);
  expect(packages.filter((name) => SDK.test(name))).toEqual([]);
});
