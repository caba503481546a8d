// A server of the AI SDK's message stream, inside the page. The SDK's own parsing and state are in the figure.
let stream, requested;
const write = (chunk) => stream.enqueue(new TextEncoder().encode(`data: ${JSON.stringify(chunk)}\n\n`));

export async function fetch() {
  const body = new ReadableStream({ start: (controller) => requested((stream = controller)) });
  return new Response(body, { headers: { 'content-type': 'text/event-stream' } });
}

export const toSdkMessages = (history) =>
  history.map(({ id, role, text }) => ({ id, role, parts: [{ type: 'text', text }] }));

export async function begin(text) {
  await new Promise((resolve) => {
    requested = resolve;
    document.querySelector('ghost-chat').composer.send(text);
  });
  write({ type: 'start' });
  write({ type: 'text-start', id: 'text' });
}
export const push = (delta) => write({ type: 'text-delta', id: 'text', delta });
export function end() {
  write({ type: 'text-end', id: 'text' });
  write({ type: 'finish' });
  stream.close();
}
