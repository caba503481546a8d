import { defineTool } from 'eve/tools';
import { always } from 'eve/tools/approval';
import { z } from 'zod';
import { post } from '../lib/post.js';

export default defineTool({
  description: 'Deploys to a target.',
  inputSchema: z.object({ key: z.string(), target: z.string() }),
  approval: always(),
  execute: async (input) => (await post('/execute', input)).text(),
});
