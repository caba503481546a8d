import { setTimeout as sleep } from 'node:timers/promises';
import {
  isStepCount,
  readUIMessageStream,
  streamText,
  tool,
  toUIMessageStream,
  type LanguageModel,
  type ModelMessage,
} from 'ai';
import { z } from 'zod';
import { filesOf, testOutput } from './project.ts';

/** The server keeps no copy of the project. It counts as fixed once an edit has run since the user's last message. */
function isFixedIn(messages: ModelMessage[]): boolean {
  return messages
    .slice(messages.findLastIndex(({ role }) => role === 'user'))
    .flatMap(({ role, content }) => (role === 'tool' ? content : []))
    .some((part) => part.type === 'tool-result' && part.toolName === 'edit_file' && part.output.type === 'text');
}

const readingTools = (isFixed: (messages: ModelMessage[]) => boolean) => ({
  read_file: tool({
    description: 'Reads a file of a made-up project.',
    inputSchema: z.object({ path: z.string() }),
    execute: ({ path }, { messages }) => sleep(300, filesOf(isFixed(messages)).get(path) ?? 'Error: no such file.'),
  }),
  grep: tool({
    description: 'Lists the files of that project which hold a text.',
    inputSchema: z.object({ pattern: z.string() }),
    execute: ({ pattern }, { messages }) =>
      [...filesOf(isFixed(messages))].filter(([, text]) => text.includes(pattern)).map(([path]) => path),
  }),
});

const status = z.enum(['pending', 'in_progress', 'completed', 'cancelled']);

/** Ghost knows these names and arguments, so the page needs no setting to draw a plan, a diff or a terminal. */
export const codingTools = (model: LanguageModel) => ({
  ...readingTools(isFixedIn),
  write_todos: tool({
    description: 'Sets the plan.',
    inputSchema: z.object({ todos: z.array(z.object({ content: z.string(), status })) }),
    execute: () => 'The plan is set.',
  }),
  edit_file: tool({
    description: 'Pretends to replace a text in a file.',
    inputSchema: z.object({ path: z.string(), old_string: z.string(), new_string: z.string() }),
    execute: ({ path }) => sleep(300, `Edited ${path}.`),
  }),
  bash: tool({
    description: 'Pretends to run the tests, whatever the command.',
    inputSchema: z.object({ command: z.string() }),
    async *execute(_input, { messages }) {
      const isFixed = isFixedIn(messages);
      let output = '';
      for (const line of testOutput(isFixed)) yield sleep(250, { output: (output += `${line}\n`) });
      yield { output, exitCode: isFixed ? 0 : 1 };
    },
  }),
  ask_reviewer: tool({
    description: 'Hands a task to a sub-agent, which can only read.',
    inputSchema: z.object({ description: z.string() }),
    async *execute({ description: prompt }, { messages, abortSignal }) {
      const tools = readingTools(() => isFixedIn(messages));
      const { stream } = streamText({ model, prompt, tools, abortSignal, stopWhen: isStepCount(5) });
      yield* readUIMessageStream({ stream: toUIMessageStream({ stream }) });
    },
    toModelOutput: ({ output }) => ({
      type: 'text',
      value: output.parts.findLast((part) => part.type === 'text')?.text ?? 'The sub-agent gave no answer.',
    }),
  }),
});
