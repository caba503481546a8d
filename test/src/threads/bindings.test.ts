import { useChatSnapshot as useInReact } from '@ghost-ui/core/chat-runtime-react';
import { useChatSnapshot as useInVue } from '@ghost-ui/core/vue';
import { createElement } from 'react';
import { renderToString } from 'react-dom/server';
import { expect, onTestFinished, test } from 'vitest';
import { effectScope } from 'vue';
import { createWorld } from './world.js';

test('the snapshot hooks follow a set of threads', async () => {
  const tab = createWorld().openTab();
  const scope = effectScope();
  onTestFinished(() => scope.stop());
  const inVue = scope.run(() => useInVue(tab.threads))!;
  expect(inVue.value.list.items).toEqual([]);
  await tab.say('Plums');
  expect(inVue.value.list.items[0]!.title).toBe('Plums');
  expect(renderToString(createElement(() => useInReact(tab.threads).open.summary!.title))).toBe('Plums');
});
