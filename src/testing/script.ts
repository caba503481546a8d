/** What the scripted model does next. A fixture translates each step to its vendor's model. */
export type ScriptStep =
  /** One streamed chunk of the reply. */
  | { readonly type: 'text'; readonly text: string }
  | { readonly type: 'reasoning'; readonly text: string }
  /** Keep the stream open, with all earlier steps delivered, until the fixture's `release(key)`. */
  | { readonly type: 'hold'; readonly key: string }
  /** Call the tool that needs approval. Calls that follow each other belong to one model response. */
  | { readonly type: 'tool-call'; readonly name: typeof TOOL_NAME; readonly input: ToolInput; readonly id?: string }
  /** Ask the user, in the backend's own way. */
  | { readonly type: 'question'; readonly prompt: string; readonly options: readonly string[] }
  /** Emit an event or a part that the adapter has no mapping for, with `marker` somewhere inside it. */
  | { readonly type: 'unknown'; readonly marker: string }
  /** Give the reply this ID. It comes before any other step. */
  | { readonly type: 'message-id'; readonly id: string }
  /** End the response with this finish reason, in place of the usual one. */
  | { readonly type: 'finish'; readonly reason: 'length' | 'content-filter' }
  /** Fail the run, as a model provider's error would. */
  | { readonly type: 'error'; readonly message: string };

export interface ToolInput {
  readonly key: string;
  readonly target: string;
}

export const TOOL_NAME = 'deploy';

/** The words that the scenarios look for. */
export const WORDS = Object.freeze({
  beforeHold: 'Grüße, 世界 🌍. ',
  afterHold: 'The rest arrives late.',
  reasoning: 'A private thought.',
  unknown: 'novel-payload',
  question: 'Which colour?',
  answer: 'blue',
  modelError: 'The model is overloaded.',
  toolError: 'The deployment failed.',
  afterTools: 'All done.',
  brokenTarget: 'broken',
});

const text = (text: string): ScriptStep => ({ type: 'text', text });
const call = (key: string, target: string, id?: string): ScriptStep => ({
  type: 'tool-call',
  name: TOOL_NAME,
  input: { key, target },
  ...(id && { id }),
});

const SCRIPTS = {
  echo: (key) => [text('Echo '), text(key)],
  hold: (key) => [
    text(WORDS.beforeHold.slice(0, 7)),
    text(WORDS.beforeHold.slice(7)),
    { type: 'hold', key },
    text(WORDS.afterHold),
  ],
  tool: (key) => [call(key, 'staging')],
  'failing-tool': (key) => [call(key, WORDS.brokenTarget)],
  'two-tools': (key) => [call(key, 'staging'), call(key, 'production')],
  question: () => [{ type: 'question', prompt: WORDS.question, options: ['red', WORDS.answer] }],
  reasoning: (key) => [{ type: 'reasoning', text: WORDS.reasoning }, text(`Echo ${key}`)],
  unknown: (key) => [text('Echo '), { type: 'unknown', marker: WORDS.unknown }, text(key)],
  'same-call-id': (key) => [call(key, 'staging', `call-${key}`), call(key, 'production', `call-${key}`)],
  'same-message-id': (key) => [{ type: 'message-id', id: 'reply' }, text('Echo '), text(key)],
  length: (key) => [text(`Echo ${key}`), { type: 'finish', reason: 'length' }],
  filtered: () => [{ type: 'finish', reason: 'content-filter' }],
  empty: () => [],
  error: () => [{ type: 'error', message: WORDS.modelError }],
} satisfies Record<string, (key: string) => ScriptStep[]>;

export type ScriptName = keyof typeof SCRIPTS;

/**
 * The model's response to the user's latest prompt, which is a script's name and a key: `hold 3f9a`.
 * Any other prompt is echoed. Once the prompt's tool calls or question have results, pass those as
 * `results`, in any wording, to get the response that follows them.
 */
export function scriptFor(prompt: string, results?: string): readonly ScriptStep[] {
  // The message of a turn that got no reply is sent joined with the next one.
  const paragraphs = prompt
    .replace(/<mentions>.*?<\/mentions>/g, '')
    .trim()
    .split('\n\n');
  const [name = '', key = ''] = paragraphs.at(-1)!.split(/\s+/);
  if (results !== undefined) return [text(name === 'question' ? `You chose: ${results}` : WORDS.afterTools)];
  return Object.hasOwn(SCRIPTS, name) ? SCRIPTS[name as ScriptName](key) : SCRIPTS.echo(prompt);
}

/** What the tool returns or throws. The fixture counts each call under `input.key`. */
export function runTool({ target }: ToolInput): string {
  if (target === WORDS.brokenTarget) throw new Error(WORDS.toolError);
  return `Deployed to ${target}.`;
}
