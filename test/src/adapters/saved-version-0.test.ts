// The fixtures are what `save()` wrote in release 0.1.0, with what that release showed on opening each. Never change them.

import { readFileSync } from 'node:fs';
import { createAgUiRuntime } from '@ghost-ui/core/adapters/ag-ui';
import { createAiSdkRuntime } from '@ghost-ui/core/adapters/ai-sdk';
import { createLocalRuntime } from '@ghost-ui/core/adapters/local';
import { createTanStackRuntime } from '@ghost-ui/core/adapters/tanstack';
import { describe, expect, onTestFinished, test } from 'vitest';

const url = 'http://127.0.0.1:1/never-called';
const ADAPTERS = {
  local: (saved) => createLocalRuntime({ saved, async *run() {} }),
  'ai-sdk': (saved) => createAiSdkRuntime({ saved, url, questionTools: ['ask'] }),
  'ag-ui': (saved) => createAgUiRuntime({ saved, url }),
  tanstack: (saved) => createTanStackRuntime({ saved, url }),
};

const throughJson = (value) => JSON.parse(JSON.stringify(value));

describe.for(Object.keys(ADAPTERS))('%s', (name) => {
  const fixtures = JSON.parse(readFileSync(new URL(`saved-version-0/${name}.json`, import.meta.url), 'utf8'));

  function open(saved) {
    const runtime = ADAPTERS[name](saved);
    onTestFinished(runtime.dispose);
    const { messages, controller } = runtime.getSnapshot();
    return { runtime, shown: throughJson({ messages, status: controller.status, error: controller.error }) };
  }

  test.for(Object.keys(fixtures))('a thread that was %s opens whole, and again after it is saved anew', (state) => {
    const { saved, shown } = fixtures[state];
    const opened = open(saved);
    expect(opened.shown).toMatchObject(shown);
    expect(open(throughJson(opened.runtime.save())).shown).toEqual(opened.shown);
  });
});
