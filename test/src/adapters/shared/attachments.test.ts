import { createInlineConverter } from '@ghost-ui/core/adapter-kit';
import { expect, test, vi } from 'vitest';
import { createHost, FILE, outcome } from '../../../runtime/host.js';

function create() {
  const send = vi.fn();
  const host = createHost({ attachments: createInlineConverter(send) });
  return {
    host,
    send,
    attach: (more) => outcome(host.controller().send({ text: '', attachments: [{ ...FILE, ...more }] })),
  };
}

test.for([0, 1, 24_575, 24_576, 24_577, 1_000_001])('inlines %i bytes exactly', async (length) => {
  const bytes = Buffer.from(Uint8Array.from({ length }, (_, index) => index * 7 + (index >> 8)));
  const { send, attach } = create();
  await attach({ mediaType: '', file: new Blob([bytes]) });
  const url = `data:application/octet-stream;base64,${bytes.toString('base64')}`;
  expect(send.mock.calls[0][1]).toMatchObject([{ id: FILE.id, name: FILE.name, size: length, url }]);
});

test('sends an uploaded file by its address, and refuses one with no content', async () => {
  const { send, attach } = create();
  expect(await attach({})).toBe('invalid');
  await attach({ url: '/uploads/1', file: new Blob(['abc']) });
  expect(send.mock.calls).toMatchObject([['', [{ url: '/uploads/1' }]]]);
});

test('sends nothing if the thread changes while the file is read', async () => {
  const { host, send, attach } = create();
  const sending = attach({ file: new Blob(['abc']) });
  host.open('taxes');
  expect(await sending).toBe('stale');
  expect(send).not.toHaveBeenCalled();
});
