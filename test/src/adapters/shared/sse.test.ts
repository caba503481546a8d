import { expect, test } from 'vitest';
import { readEvents, withPlainEvents } from '../../../../src/adapters/shared/sse.js';

function responseOf(packets: string[], { closes = true } = {}) {
  const body = new ReadableStream({
    start(output) {
      for (const packet of packets) output.enqueue(new TextEncoder().encode(packet));
      if (closes) output.close();
    },
  });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

test.for(['\n', '\r\n', '\r'])('gives the same events with line end %j, wherever a packet ends', async (end) => {
  const plain = 'id: 1\nevent: first\ndata: a\ndata: b\n\ndata: c\n\n';
  const text = plain.replaceAll('\n', end);
  const cuts = [...text].map((_, at) => [text.slice(0, at), text.slice(at)]);
  for (const packets of [...cuts, [...text]]) expect(await withPlainEvents(responseOf(packets)).text()).toBe(plain);
});

test('yields an event that ends in a lone CR without waiting for the next', async () => {
  const events = readEvents(responseOf(['data: a\r\r'], { closes: false }));
  expect((await events.next()).value).toMatchObject({ data: 'a' });
  await events.return(undefined);
});

test('reads characters of several bytes and a byte order mark, wherever a packet ends', async () => {
  const bytes = new TextEncoder().encode('\uFEFFdata: é😀\r\r\ndata: 好\n\n');
  for (let at = 0; at < bytes.length; at++) {
    const response = new Response(ReadableStream.from([bytes.slice(0, at), new Uint8Array(), bytes.slice(at)]));
    const texts = [];
    for await (const { data } of readEvents(response)) texts.push(data);
    expect(texts).toEqual(['é😀', '好']);
  }
});
