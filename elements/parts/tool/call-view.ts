import { isRecord } from '../../../runtime/equal.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import { isPlan } from '../plan/items.js';
import { COMMAND, isAmbiguous, PATH, textIn } from './fields.js';
import { standardToolNamed } from './standard-tools.js';
import type { CallView, ToolView, ToolViews, ViewContents, ViewName } from './tool-views.js';

type Mappings = { readonly [Name in ViewName]: (call: ToolPart) => ViewContents[Name] | undefined };

/** How OpenCode's adapter ends the error of a command that failed. */
const EXIT_LINE = /\nExit code (\d{1,3})$/;

/** Reading one character of a growing string makes the engine copy all of it, so a longer one is not looked into here. */
const LONGEST_GROWING_JSON = 100_000;

/** Many backends give a result as JSON text. Any other JSON is what the command printed. */
function streamsIn(output: unknown): unknown {
  if (typeof output !== 'string' || !output.startsWith('{') || !output.endsWith('}')) return output;
  try {
    const result = JSON.parse(output) as Record<string, unknown>;
    const hasStatus = ['stderr', 'exitCode', 'exit_code'].some((name) => name in result);
    return hasStatus && textIn(result, ['stdout', 'output']) !== undefined ? result : output;
  } catch {
    return output;
  }
}

function terminalOf({ input, output: result, error, state, approval }: ToolPart): ViewContents['terminal'] | undefined {
  const isLongAndGrowing = state === 'running' && typeof result === 'string' && result.length > LONGEST_GROWING_JSON;
  const output = isLongAndGrowing ? result : streamsIn(result);
  const command = textIn(input, COMMAND);
  if (approval?.state === 'denied') return { command };
  if (state === 'error' && error) {
    const exit = EXIT_LINE.exec(error);
    return { command, output: error.slice(0, exit?.index), exitCode: exit ? Number(exit[1]) : undefined };
  }
  if (typeof output === 'string' || output === undefined) return { command, output };
  const [stdout, stderr] = [textIn(output, ['stdout', 'output']), textIn(output, ['stderr'])];
  if (!isRecord(output) || (stdout ?? stderr) === undefined) return undefined;
  const exitCode = [output.exitCode, output.exit_code].find((code) => typeof code === 'number');
  return { command, output: stdout && stderr ? `${stdout}\n${stderr}` : stdout || stderr || '', exitCode };
}

const PATCH = ['patch', 'patchText', 'diff'];
const OLD_TEXT = ['oldString', 'old_string', 'old_str', 'oldText', 'before'];
const NEW_TEXT = ['newString', 'new_string', 'new_str', 'newText', 'after'];

/** Arguments that name two files or two changes get no diff, since it might be of the one that the tool ignores. */
function diffOf({ input }: ToolPart): ViewContents['diff'] | undefined {
  if ([PATH, [...PATCH, ...OLD_TEXT], [...PATCH, ...NEW_TEXT]].some((names) => isAmbiguous(input, names)))
    return undefined;
  return {
    path: textIn(input, PATH),
    patch: textIn(input, PATCH),
    oldText: textIn(input, OLD_TEXT),
    newText: textIn(input, NEW_TEXT),
    excerpt: true,
  };
}

/** Each view's reading of the usual field names. */
const DEFAULT_MAPPINGS: Mappings = {
  terminal: terminalOf,
  diff: diffOf,
  code: ({ input }) => {
    const code = textIn(input, ['content', 'code']);
    return code === undefined ? undefined : { code, path: textIn(input, PATH), language: textIn(input, ['language']) };
  },
  plan: ({ input }) => {
    const items = isRecord(input) && (input.todos ?? input.items);
    return isPlan(items) ? { items } : undefined;
  },
};

const isText = (value: unknown) => typeof value === 'string';
const areOptionalTexts = (...values: unknown[]) => values.every((value) => value === undefined || isText(value));

/** Whether a view can draw this content. A mapping reads what a model wrote, so its types prove nothing. */
function isDrawable(view: CallView): boolean {
  switch (view.name) {
    case 'terminal':
      return isText(view.command ?? view.output) && areOptionalTexts(view.command, view.output);
    case 'diff':
      return (isText(view.patch) || (isText(view.oldText) && isText(view.newText))) && areOptionalTexts(view.path);
    case 'code':
      return isText(view.code) && areOptionalTexts(view.language, view.path);
    case 'plan':
      return isPlan(view.items);
    default:
      return false;
  }
}

/** The page's entry for a tool. A model picks the name, so `constructor` must find nothing. */
export function toolViewOf({ toolName }: ToolPart, toolViews: ToolViews | undefined): ToolView | undefined {
  return toolViews && Object.hasOwn(toolViews, toolName) ? toolViews[toolName] : undefined;
}

export function viewNameOf(call: ToolPart, toolViews: ToolViews | undefined): ViewName | undefined {
  const own = toolViewOf(call, toolViews)?.view;
  return own === undefined ? standardToolNamed(call.toolName)?.view : (own ?? undefined);
}

/** The view of a call, or `undefined` if it has none or is not in the shape for it. It throws if the page's `map` does. */
export function viewOf(call: ToolPart, toolViews: ToolViews | undefined): CallView | undefined {
  const name = viewNameOf(call, toolViews);
  // Half-written arguments would show as a diff that deletes too much, or a plan that lacks items.
  if (!name || call.state === 'input-streaming') return undefined;
  const map = toolViewOf(call, toolViews)?.map ?? DEFAULT_MAPPINGS[name];
  const view = { ...map?.(call), name } as CallView;
  return isDrawable(view) ? view : undefined;
}
