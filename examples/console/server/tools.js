// Ghost knows these tools by their names and arguments, and draws a plan, a diff and a terminal for them.

import { exec } from 'node:child_process';
import { readFile, writeFile } from 'node:fs/promises';
import { createTool } from '@mastra/core/tools';
import { z } from 'zod';
import { fileAt, folder } from './project.js';

/** A tool that waits for the reader. `editedArgs` in the answer's schema is what gives its card an Edit button. */
function createApprovedTool({ execute, ...tool }) {
  return createTool({
    ...tool,
    resumeSchema: z.object({
      approved: z.boolean(),
      reason: z.string().optional(),
      editedArgs: tool.inputSchema.optional(),
    }),
    async execute(input, { abortSignal, agent: { resumeData: decision, suspend, toolCallId } }) {
      // In a sub-agent, only this ID tells Ghost which call waits.
      if (!decision) return suspend({ toolCallId });
      if (!decision.approved) return { denied: true, reason: decision.reason };
      return execute(decision.editedArgs ?? input, abortSignal);
    },
  });
}

export const write_todos = createTool({
  id: 'write_todos',
  description: 'Sets the plan that the user sees.',
  inputSchema: z.object({
    todos: z.array(z.object({ content: z.string(), status: z.enum(['pending', 'in_progress', 'completed']) })),
  }),
  execute: async () => 'The plan is set.',
});

export const read_file = createTool({
  id: 'read_file',
  description: 'Reads a file of the project.',
  inputSchema: z.object({ path: z.string() }),
  execute: ({ path }) => readFile(fileAt(path), 'utf8'),
});

export const edit_file = createApprovedTool({
  id: 'edit_file',
  description: 'Replaces a text that occurs once in a file.',
  inputSchema: z.object({ path: z.string(), old_string: z.string(), new_string: z.string() }),
  async execute({ path, old_string, new_string }) {
    const pieces = (await readFile(fileAt(path), 'utf8')).split(old_string);
    if (pieces.length !== 2) throw new Error(`The text occurs ${pieces.length - 1} times in ${path}, and not once.`);
    await writeFile(fileAt(path), pieces.join(new_string));
    return { path, replaced: old_string, with: new_string };
  },
});

export const bash = createApprovedTool({
  id: 'bash',
  description: "Runs a shell command in the project's folder.",
  inputSchema: z.object({ command: z.string() }),
  execute: ({ command }, signal) =>
    new Promise((resolve, reject) => {
      // The server's other variables may hold a model's key.
      const env = { PATH: process.env.PATH, FORCE_COLOR: '1' };
      exec(command, { cwd: folder, env, signal, timeout: 60_000 }, (error, stdout, stderr) => {
        if (error && typeof error.code !== 'number') reject(error);
        else resolve({ command, stdout, stderr, exitCode: error?.code ?? 0 });
      });
    }),
});
