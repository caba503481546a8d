import { createServer } from 'node:http';
import { json } from 'node:stream/consumers';
import { pipeline } from 'node:stream/promises';
import { chat } from './chat.mjs';

createServer(async (request, response) => {
  try {
    const reply = await chat(await json(request));
    await pipeline(reply.body, response.writeHead(reply.status, Object.fromEntries(reply.headers)));
  } catch (error) {
    if (!response.headersSent) response.writeHead(400).end(error.message);
  }
}).listen(8787, '127.0.0.1', () => console.log('The chat route is at http://127.0.0.1:8787/api/chat'));
