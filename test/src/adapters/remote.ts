// For the adapters whose server keeps the thread.

import { afterAll, beforeAll, onTestFinished } from 'vitest';
import { describeConformance, Probe } from '../../integration/backends/support/conformance.js';
import { startProxy, type Proxy } from '../../integration/backends/support/proxy.js';

/** Runs the conformance suite against a server in this process. */
export function describeOnLoopback(name: string, startServer: () => Promise<any>, { open, ...declared }: any) {
  let server: any;
  let proxy: Proxy;
  beforeAll(async () => {
    server = await startServer();
    proxy = await startProxy(server.url);
  });
  afterAll(async () => {
    await proxy.close();
    await server.close();
  });
  describeConformance(name, () => ({
    ...declared,
    open: (options) => open({ ...options, url: proxy.url }),
    release: server.release,
    executions: server.executions,
    playsAllSteps: true,
    cut: proxy.cut,
    refuse: proxy.fail,
    loseNextResponse: proxy.loseNextResponse,
    restore: proxy.restore,
  }));
}

/** A response whose events the test writes. Those of one call arrive in one packet. */
export function eventStream() {
  let output: ReadableStreamDefaultController<Uint8Array>;
  const body = new ReadableStream({ start: (controller) => void (output = controller) });
  return {
    response: new Response(body, { headers: { 'content-type': 'text/event-stream' } }),
    write(...events: object[]) {
      output.enqueue(new TextEncoder().encode(events.map((event) => `data: ${JSON.stringify(event)}\n\n`).join('')));
    },
  };
}

/** Resolves once the runtime has loaded its thread. */
export async function openProbe(runtime: any) {
  const chat = new Probe(runtime, 20_000);
  onTestFinished(() => {
    runtime.dispose();
    chat.assertSound();
  });
  await chat.until('the thread to load', () => !chat.snapshot.controller.loading);
  return { runtime, chat };
}
