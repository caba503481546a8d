import { WORDS } from '@ghost-ui/core/testing';
import { fileURLToPath } from 'node:url';
import { chromium } from 'playwright';
import { build } from 'vite';
import { describe, expect, onTestFinished, test, vi } from 'vitest';
import { sourceAlias } from '../../../../scripts/source-alias.mjs';
import { chromiumOptions } from '../../../support/browsers/find.mjs';
import { Probe } from '../support/conformance.js';
import { serve } from '../support/loopback.js';

/** Bundles a docs example for the browser, sends one message through it in Chromium, and gives the reply's parts. */
export async function replyInBrowser(example: URL, url: string, text: string) {
  const [{ output }] = (await build({
    configFile: false,
    logLevel: 'error',
    resolve: { alias: sourceAlias },
    build: { write: false, lib: { entry: fileURLToPath(example), formats: ['iife'], name: 'example' } },
  })) as any;
  const site = await serve(() => new Response('<!doctype html>', { headers: { 'content-type': 'text/html' } }));
  const browser = await chromium.launch(chromiumOptions());
  try {
    const page = await browser.newPage();
    const errors: Error[] = [];
    page.on('pageerror', (error) => errors.push(error));
    await page.goto(site.url);
    await page.addScriptTag({ content: output[0].code });
    const parts = await page.evaluate(
      async ([url, text]) => {
        const runtime = (globalThis as any).example.connect(url, new URLSearchParams());
        const busy = () => ['submitted', 'streaming'].includes(runtime.getSnapshot().controller.status);
        await runtime.getSnapshot().controller.send({ text });
        while (busy()) await new Promise((resolve) => runtime.subscribe(resolve));
        runtime.dispose();
        // A rejection that nobody handles is reported in a later task.
        await new Promise((resolve) => setTimeout(resolve));
        return runtime.getSnapshot().messages.at(-1).parts;
      },
      [url, text],
    );
    if (errors.length) throw errors[0];
    return parts;
  } finally {
    await browser.close();
    await site.close();
  }
}

/** What holds for each backend whose server names the thread and whose client has no store. */
export function describeRemote(backend, example: URL) {
  describe('the runtime', () => {
    test('keeps its identity while the server names the thread, and the example finds it again', async () => {
      const { connect } = await import(fileURLToPath(example));
      const saved = new URLSearchParams();
      const first = connect(backend.server.url, saved);
      onTestFinished(first.dispose);
      const { identity, controller } = first.getSnapshot();
      const chat = new Probe(first);
      await chat.echo();
      expect(chat.snapshot.identity.threadId).toBe(identity.threadId);
      expect(saved.get('thread')).toBe(first.getThreadId());
      await controller.send({ text: 'echo again' });
      await chat.finished('Echo again');

      const second = connect(backend.server.url, saved);
      onTestFinished(second.dispose);
      await new Probe(second).finished('Echo again');
    });

    test('finds a message whose response was lost in the thread, and does not give it back', async () => {
      const { chat } = await backend.open();
      const { prompt } = await chat.echo();
      backend.proxy.loseNextResponse();
      await chat.snapshot.controller.send({ text: 'echo lost' });
      await chat.finished('Echo lost');
      expect(chat.prompts).toEqual([prompt, 'echo lost']);
    });

    test('projects only the reply that is being written', async () => {
      const mapAuthor = vi.fn();
      const { chat } = await backend.open({ mapAuthor });
      await chat.echo();
      const [prompt, reply] = chat.snapshot.messages;
      const { key } = await chat.hold();
      mapAuthor.mockClear();
      backend.server.release(key);
      await chat.until('the next chunk', () => JSON.stringify(chat.replies).includes(WORDS.afterHold));
      expect(JSON.stringify(mapAuthor.mock.calls[0])).toContain(WORDS.afterHold);
      await chat.idle();
      expect(JSON.stringify(mapAuthor.mock.calls)).not.toContain('Echo');
      expect(chat.snapshot.messages[0]).toBe(prompt);
      expect(chat.snapshot.messages[1]).toBe(reply);
    });

    test('runs in a browser', async () => {
      expect(await replyInBrowser(example, backend.proxy.url, 'echo there')).toMatchObject([{ text: 'Echo there' }]);
    });
  });
}
