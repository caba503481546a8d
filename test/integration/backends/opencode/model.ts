import { runTool, WORDS, type ToolInput } from '@ghost-ui/core/testing';
import type { ServerResponse } from 'node:http';
import { json } from 'node:stream/consumers';
import { listen } from '../support/loopback.js';
import type { Model } from '../support/model.js';
import { CODING_RUN } from './coding-run.js';

/** Approved commands really run. These only add a line to a file in the server's temporary folder, and print. */
function commandFor({ key, target }: ToolInput): string {
  const count = `echo ${target} >> ${key.replace(/\W/g, '')}.log`;
  if (target === WORDS.brokenTarget) return `${count}; echo ${WORDS.toolError}; exit 3`;
  return `${count}; echo ${runTool({ key, target })}`;
}

const choice = (label: string) => ({ label, description: `Use ${label}.` });
const question = (text: string, labels: readonly string[], more = {}) => ({
  question: text,
  header: text.split(' ').at(-1)!.replace('?', ''),
  options: labels.map(choice),
  ...more,
});

/** The scripts that only OpenCode has, as the tool call that each starts with. */
const CALLS: Record<string, (key: string) => [string, object]> = {
  always: (key) => ['bash', { command: `basename ${key.replace(/\W/g, '')}`, description: 'Print a name' }],
  subagent: (key) => ['task', { prompt: `tool ${key}`, description: 'Deploy', subagent_type: 'general' }],
  delegate: (key) => ['task', { prompt: `subagent ${key}`, description: 'Delegate', subagent_type: 'general' }],
  survey: () => [
    'question',
    { questions: [question('Which size?', ['S', 'L']), question('Which days?', ['Mon', 'Tue'], { multiple: true })] },
  ],
};

const USAGE = {
  prompt_tokens: 30,
  completion_tokens: 7,
  prompt_tokens_details: { cached_tokens: 20 },
  completion_tokens_details: { reasoning_tokens: 2 },
};

const textOf = ({ content }: any) =>
  typeof content === 'string' ? content : content.map((part: any) => part.text ?? '').join(' ');

function fail(response: ServerResponse, status: number, message: string) {
  response.writeHead(status, { 'content-type': 'application/json' }).end(JSON.stringify({ error: { message } }));
}

/** Serves the scripted model as an OpenAI-compatible endpoint, and notes in `histories` what it is sent. */
export function serveCompletions(
  model: Model,
  histories: object[][],
  addUnknownPart: (sessionID: string, marker: string) => Promise<void>,
) {
  return listen(async (request, response) => {
    const { messages, tools } = (await json(request)) as any;
    if (tools) histories.push(messages);
    const turn = messages.slice(messages.findLastIndex(({ role }: any) => role === 'user'));
    // The request for a session's title is the one without tools.
    const prompt = tools ? textOf(turn[0]) : 'Title';
    const outputs = turn.filter(({ role }: any) => role === 'tool').map(textOf);
    const [name, key] = prompt.split(' ');
    const gone = new AbortController();
    response.on('close', () => gone.abort());

    let calls = 0;
    let finish: string | undefined;
    const write = (delta: object, finish_reason: string | null = null) => {
      if (!response.headersSent) response.writeHead(200, { 'content-type': 'text/event-stream' });
      response.write(`data: ${JSON.stringify({ id: 'chunk', choices: [{ index: 0, delta, finish_reason }] })}\n\n`);
    };
    // The IDs repeat from turn to turn, as some models' do.
    const call = (name: string, input: object, id = `call_${calls}`) => {
      const index = calls++;
      write({ tool_calls: [{ index, id, function: { name, arguments: JSON.stringify(input) } }] });
    };

    if (name === 'overloaded') return fail(response, 503, WORDS.modelError);
    if (Object.hasOwn(CALLS, name) && !outputs.length) call(...CALLS[name](key));
    else if (name === 'coding' && CODING_RUN[outputs.length])
      call(...CODING_RUN[outputs.length], `call_${outputs.length}`);
    else
      for await (const step of model.play(prompt, outputs.length ? outputs.join('\n') : undefined, gone.signal)) {
        // OpenCode would retry the script's own error, for the word "overloaded".
        if (step.type === 'error') return fail(response, 400, 'The model refused the request.');
        if (step.type === 'text') write({ content: step.text });
        if (step.type === 'reasoning') write({ reasoning_content: step.text });
        if (step.type === 'tool-call')
          call('bash', { command: commandFor(step.input), description: 'Deploy' }, step.id);
        if (step.type === 'finish') finish = step.reason.replace('-', '_');
        if (step.type === 'question') call('question', { questions: [question(step.prompt, step.options)] });
        if (step.type === 'unknown') await addUnknownPart(String(request.headers['x-session-affinity']), step.marker);
      }
    write({}, finish ?? (calls ? 'tool_calls' : 'stop'));
    response.write(`data: ${JSON.stringify({ id: 'chunk', choices: [], usage: USAGE })}\n\n`);
    response.end('data: [DONE]\n\n');
  });
}
