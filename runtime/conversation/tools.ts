// Tools that run in the browser: how they are described to a model, run, and put to the reader.

import { messageOf } from '../adapter/failure.js';
import { isRecord } from '../equal.js';
import { createId } from '../id.js';
import { copyAsJson } from '../json.js';
import type { ChatPart, InputField, InputOption, InputRequestPart, ToolApproval, ToolPart } from '../model/parts.js';

/** The members of Standard Schema that Ghost uses. Zod, ArkType and others have them. */
interface StandardSchema {
  readonly '~standard': {
    readonly jsonSchema: { readonly input: (options: { target: 'draft-07' }) => object };
    readonly validate: (value: unknown) => Validation | Promise<Validation>;
  };
}

interface Validation {
  readonly value?: unknown;
  readonly issues?: readonly object[];
}

export interface ToolContext {
  readonly threadId: string;
  readonly toolCallId: string;
  /** Aborts on Stop and on `dispose`. */
  readonly signal: AbortSignal;
}

export interface BrowserTool<Input = Readonly<Record<string, unknown>>> {
  readonly description?: string;
  /** A JSON Schema, or a Standard Schema such as Zod's, which also checks the arguments. */
  readonly parameters?: object;
  /** Returns the result, which must be JSON. What it throws is given to the model as an error. Without it, the reader is asked. */
  execute?(input: Input, context: ToolContext): unknown;
  readonly needsApproval?: boolean | { decide(input: Input): boolean }['decide'];
  /** For a tool with no `execute`: the question. The default reads the arguments `question` and `options`. */
  ask?(input: Input): Pick<InputRequestPart, 'prompt' | 'fields'>;
}

export type BrowserTools = Readonly<Record<string, BrowserTool>>;

/** A tool as a model is told of it. `parameters` is a JSON Schema. */
export interface ToolDefinition {
  readonly name: string;
  readonly description: string;
  readonly parameters: object;
}

export type ToolOutcome =
  { readonly state: 'output'; readonly output: unknown } | { readonly state: 'error'; readonly error: string };

export type ToolResult = ToolOutcome & { readonly messageId: string; readonly toolCallId: string };

/** Marks the approvals and questions that Ghost makes for a browser tool, of which the backend knows nothing. */
const REQUEST_PREFIX = 'browser-tool:';

export function isBrowserRequest(part: ChatPart): boolean {
  const id = part.type === 'tool' ? part.approval?.id : part.type === 'input-request' && part.requestId;
  return !!id && id.startsWith(REQUEST_PREFIX);
}

export function findTool(tools: BrowserTools | undefined, name: string): BrowserTool | undefined {
  return tools && Object.hasOwn(tools, name) ? tools[name] : undefined;
}

function standardOf({ parameters }: BrowserTool): StandardSchema['~standard'] | undefined {
  return (parameters as Partial<StandardSchema> | undefined)?.['~standard'];
}

export function definitionsOf(tools: BrowserTools | undefined): ToolDefinition[] {
  return Object.entries(tools ?? {}).map(([name, tool]) => ({
    name,
    description: tool.description ?? '',
    parameters: standardOf(tool)?.jsonSchema.input({ target: 'draft-07' }) ??
      tool.parameters ?? { type: 'object', properties: {} },
  }));
}

/** A call's arguments. Those that are no object, as when a model wrote broken JSON, give `undefined`. */
function argumentsOf({ input }: ToolPart): Readonly<Record<string, unknown>> | undefined {
  if (input === undefined || input === null) return {};
  return isRecord(input) && !Array.isArray(input) ? input : undefined;
}

export function newApproval(): ToolApproval {
  return { id: REQUEST_PREFIX + createId(), state: 'pending' };
}

/** The arguments with the schema's defaults and conversions. They are a copy, so that nothing can change what the thread shows. */
function validate(tool: BrowserTool, input: object): Validation | Promise<Validation> {
  const copy = copyAsJson(input);
  return standardOf(tool)?.validate(copy) ?? { value: copy };
}

/** A rule judges what `execute` would get. If that is not known at once, or the rule throws, the reader is asked. */
export function needsApproval(tool: BrowserTool, call: ToolPart): boolean {
  const rule = tool.needsApproval;
  const input = argumentsOf(call);
  if (!input || typeof rule !== 'function') return !!input && !!rule;
  try {
    const validation = validate(tool, input);
    if (!(validation instanceof Promise)) return !!rule(validation.issues ? input : (validation.value as typeof input));
    // A schema's failure is reported when the approved call is validated.
    validation.catch(() => {});
    return true;
  } catch {
    return true;
  }
}

function optionOf(option: unknown): InputOption {
  if (!isRecord(option)) return { value: String(option) };
  const { value = option.label, label, description } = option as Partial<InputOption>;
  return { value: String(value), label, description };
}

function defaultQuestion(input: Readonly<Record<string, unknown>>, fallback: string) {
  const asked = [input.question, input.prompt, input.message].find((text) => typeof text === 'string' && text.trim());
  const prompt = (asked as string | undefined) ?? `${fallback}\n${JSON.stringify(input)}`;
  const offered = input.options ?? input.choices;
  if (!Array.isArray(offered) || !offered.length) return { prompt };
  const options = offered.map(optionOf);
  const field: InputField = { name: 'answer', type: 'choice', required: true, allowOther: true, options };
  return { prompt, fields: [field] };
}

/** The question that stands for a call to a tool with no `execute`. Its `id` is the call's. Bad arguments give none. */
export function questionFor(tool: BrowserTool, call: ToolPart): InputRequestPart | undefined {
  const input = argumentsOf(call);
  if (!input || tool.execute) return undefined;
  try {
    const { prompt, fields } = tool.ask?.(input) ?? defaultQuestion(input, tool.description ?? call.toolName);
    const requestId = REQUEST_PREFIX + createId();
    return { type: 'input-request', id: call.toolCallId, requestId, revision: 0, state: 'pending', prompt, fields };
  } catch {
    return undefined;
  }
}

/** A model that heard only of an error would run the tool again. */
function jsonOf(output: unknown): unknown {
  try {
    return copyAsJson(output);
  } catch (error) {
    return `The tool ran, but its result is not JSON: ${messageOf(error)}`;
  }
}

/** Never rejects. The model is told what was wrong, so that it can call again. */
export async function runTool(
  tool: BrowserTool | undefined,
  call: ToolPart,
  context: ToolContext,
): Promise<ToolOutcome> {
  try {
    if (!tool) throw new Error(`There is no tool named ${call.toolName}.`);
    const input = argumentsOf(call);
    if (!input || !tool.execute) throw new Error('The arguments are not the JSON object that this tool takes.');
    const { value, issues } = await validate(tool, input);
    if (issues) throw new Error(`The arguments are not valid: ${JSON.stringify(issues)}`);
    context.signal.throwIfAborted();
    const output = await tool.execute(value as typeof input, context);
    return { state: 'output', output: jsonOf(output) };
  } catch (error) {
    return { state: 'error', error: messageOf(error) };
  }
}
