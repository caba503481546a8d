import { expect, onTestFinished, test } from 'vitest';
import { Probe, textOf } from '../../../src/testing/probe.js';
import { serve } from '../../integration/backends/support/loopback.js';
import { createLinesRuntime } from '../examples/driver.js';
import { openThread } from '../examples/saving.js';

async function start(handle) {
  const server = await serve(handle);
  onTestFinished(() => server.close());
  return server.url;
}

function watch(runtime) {
  onTestFinished(runtime.dispose);
  return new Probe(runtime, 5000);
}

const textsOf = (chat) => chat.snapshot.messages.map((message) => textOf([message]));

test('a driver of your own gets body, versions, refusals and save', async () => {
  let replies = 0;
  const url = await start(async (request) => {
    const { lines, tone } = await request.json();
    return lines.at(-1).words === 'huge' ? new Response('', { status: 413 }) : new Response(`${tone} ${++replies}`);
  });
  const runtime = createLinesRuntime({ url, body: { tone: 'Dry' } });
  const chat = watch(runtime);
  await chat.snapshot.controller.send({ text: 'Hello' });
  await chat.idle();
  await expect(chat.snapshot.controller.send({ text: 'huge' })).rejects.toMatchObject({ code: 'http-413' });
  await chat.snapshot.controller.retry();
  await chat.idle();
  expect(textsOf(chat)).toEqual(['Hello', 'Dry 2']);

  const reloaded = watch(createLinesRuntime({ url, saved: JSON.parse(JSON.stringify(runtime.save())) }));
  await reloaded.snapshot.controller.selectVersion({ messageId: reloaded.snapshot.messages[1].id, index: 0 });
  expect(textsOf(reloaded)).toEqual(['Hello', 'Dry 1']);
});

test('a saved thread comes back with one welcome', async () => {
  const chunk = { choices: [{ delta: { content: 'Tomorrow.' }, finish_reason: 'stop' }] };
  const headers = { 'content-type': 'text/event-stream' };
  const url = await start(() => new Response(`data: ${JSON.stringify(chunk)}\n\n`, { headers }));
  const items = new Map();
  const storage = { getItem: (key) => items.get(key), setItem: (key, value) => items.set(key, value) };
  const { runtime, save } = openThread(url, storage);
  const chat = watch(runtime);
  await chat.snapshot.controller.send({ text: 'When?' });
  await chat.idle();
  save();
  expect(textsOf(watch(openThread(url, storage).runtime))).toEqual(['How can I help?', 'When?', 'Tomorrow.']);
});
