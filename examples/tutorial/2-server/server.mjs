import express from 'express';
import { chat } from './chat.mjs';

const app = express();
app.use(express.static('public'));
app.use('/ghost', express.static('node_modules/@ghost-ui/core/dist/cdn'));
app.post('/api/chat', express.json({ limit: '10mb' }), chat);

const server = app.listen(process.env.PORT ?? 3000, '127.0.0.1', (error) => {
  if (error) throw error;
  console.log(`Open http://127.0.0.1:${server.address().port}/`);
});
