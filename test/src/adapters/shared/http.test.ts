import { createHttpFetch } from '@ghost-ui/core/adapter-kit';
import { expect, onTestFinished, test } from 'vitest';
import { listen } from '../../../integration/backends/support/loopback.js';

async function start(listener) {
  const server = await listen(listener);
  onTestFinished(server.close);
  return server.url;
}

const answering = (status, type, body) =>
  start((_, response) => response.writeHead(status, { 'content-type': type }).end(body));
const failureAt = (url, init?) => createHttpFetch({})(url, init).catch((error) => error);

test.for([
  [401, '{"error":{"message":"Expired"}}', 'The server needs you to sign in (HTTP 401): Expired'],
  [403, '{"detail":"Not yours"}', 'The server refused access (HTTP 403): Not yours'],
  [404, '', 'Nothing answers chat requests at this address (HTTP 404).'],
  [422, '{"detail":[{"loc":1}]}', 'The server refused the request (HTTP 422).'],
  [429, 'null', 'The server is getting too many requests (HTTP 429).'],
  [500, ' Database down\n', 'The server failed (HTTP 500): Database down'],
  [503, 'x'.repeat(5000), `The server failed (HTTP 503): ${'x'.repeat(300)}`],
])('names the cause of HTTP %i', async ([status, body, message]) => {
  expect(await failureAt(await answering(status, 'application/json', body))).toMatchObject({
    code: `http-${status}`,
    status,
    message,
  });
});

test('never quotes an HTML page', async () => {
  const page = (status) => answering(status, 'Text/HTML; charset=utf-8', '<h1>Welcome</h1>');
  expect((await failureAt(await page(502))).message).toBe('The server failed (HTTP 502).');
  const url = await page(200);
  expect(await failureAt(`${url}/chat?key=secret`)).toMatchObject({
    code: 'not-an-api',
    message: `${url}/chat answered with an HTML page, not a chat stream. Check the address.`,
  });
  expect((await failureAt(await page(204))).status).toBe(204);
});

test('names an address that cannot be reached, without its secrets', async () => {
  const url = await start((request) => request.socket.destroy());
  for (const address of [`${url}/chat?key=secret#secret`, `${url.replace('//', '//user:secret@')}/chat`]) {
    const { code, message } = await failureAt(address);
    expect(code).toBe('network');
    expect(message).toContain(`Could not reach ${url}/chat.`);
    expect(message).not.toContain('secret');
  }
});

test('lets an abort through as it is', async () => {
  const controller = new AbortController();
  const url = await start(() => controller.abort());
  expect((await failureAt(url, { signal: controller.signal })).name).toBe('AbortError');
});

test("adds fresh headers over the client's, and keeps a Request's own, with its body", async () => {
  const url = await start(async (request, response) => {
    const { authorization, accept } = request.headers;
    response.end(`${authorization} ${accept} ${await request.toArray()}`);
  });
  let tokens = 0;
  const fetch = createHttpFetch({ headers: async () => ({ Authorization: `token-${++tokens}` }) });
  const init = { method: 'POST', headers: { authorization: 'old', accept: 'a/b' }, body: 'Hi' };
  expect(await (await fetch(url, init)).text()).toBe('token-1 a/b Hi');
  expect(await (await fetch(new Request(url, init))).text()).toBe('token-2 a/b Hi');
});
