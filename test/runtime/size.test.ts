import { gzipSync } from 'node:zlib';
import { expect, test } from 'vitest';
import { bundle } from './bundle.js';

test.for(['chat-runtime', 'chat-model', 'adapter-kit', 'adapters/local'])('%s imports no package', async (entry) => {
  expect((await bundle(entry)).packages).toEqual([]);
});

test('chat-runtime is under 4 kB gzipped', async () => {
  const { code } = await bundle('chat-runtime');
  expect(code).toContain('duplicate');
  expect(gzipSync(code).length).toBeLessThan(4000);
});

test('aiSdkAdapter alone leaves the SDK out of a bundle', async () => {
  expect((await bundle('adapters/ai-sdk', '{ aiSdkAdapter }')).packages).toEqual([]);
  expect((await bundle('adapters/ai-sdk', '{ createAiSdkRuntime }')).packages).toContain('ai');
});
