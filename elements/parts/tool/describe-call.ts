import { isRecord } from '../../../runtime/equal.js';
import type { ToolPart } from '../../../runtime/model/parts.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { withoutSequences } from '../value/escapes.js';
import { toolViewOf, viewOf } from './call-view.js';
import { COMMAND, PATH, QUERY, textIn } from './fields.js';
import { TOOL_ICONS } from './icons.js';
import { outcomeOf, reportsFailure } from './outcome.js';
import { standardToolNamed, type StandardTool } from './standard-tools.js';
import type { CallView, ToolIconName, ToolViews } from './tool-views.js';

export interface DescribeOptions {
  readonly toolViews?: ToolViews;
  readonly localizer: Pick<Localizer, 'text'>;
  /** Gets what the page's `label` or `map` threw. The call then has the default label, or no view. */
  readonly onError?: (error: unknown) => void;
}

export interface CallDescription {
  /** What the call does and to what, such as "Read src/auth.ts". It holds text that the model wrote. */
  readonly label: string;
  /** The piece of `label` that names what the call acts on. */
  readonly target?: string;
  /** The tense of `label` tells that the call is running, or is done. */
  readonly tellsOutcome: boolean;
  /** The data of an SVG path. */
  readonly icon?: string;
  /** It is worked out when it is read. */
  readonly view: CallView | undefined;
}

type Words = Pick<CallDescription, 'label' | 'target' | 'tellsOutcome'>;

const TARGET_LENGTH = 80;
const PATH_LENGTH = 40;
/** No more of an argument is looked at, since this runs for each of its tokens. */
const READ_LENGTH = 2000;
/** The arguments that best say what any other tool acts on. An argument that is not named here may be a secret. */
const ANY_TARGET = [...PATH, ...COMMAND, ...QUERY, 'url', 'title', 'name', 'description', 'city', 'location'];

/** One short line. A long absolute path keeps its end, where the file's name is. */
function shorten(text: string, isPath: boolean): string {
  if (isPath && text.length > PATH_LENGTH && /^(?:\/|[a-z]:\\)/i.test(text)) {
    const end = /[/\\].*/s.exec(text.slice(-PATH_LENGTH))?.[0];
    if (end) return `…${end}`;
  }
  const whole = text.trim();
  const line = [...whole.slice(0, 2 * TARGET_LENGTH).split(/[\r\n]/, 1)[0]!].slice(0, TARGET_LENGTH).join('');
  return line.length < whole.length ? `${line}…` : line;
}

function targetIn({ input }: ToolPart, fields: readonly string[]): string | undefined {
  const text = textIn(input, fields);
  return (text && shorten(withoutSequences(text.slice(0, READ_LENGTH)), text === textIn(input, PATH))) || undefined;
}

function standardWords(call: ToolPart, tool: StandardTool, { localizer }: DescribeOptions): Words | undefined {
  const target = targetIn(call, tool.target);
  const fits = tool.action === 'stepPlan' ? isRecord(call.input) && Array.isArray(call.input.todos) : target;
  if (!fits) return undefined;
  const [outcome] = outcomeOf(call);
  const tense = outcome === 'toolRunning' ? 'Live' : outcome === 'toolDone' && !reportsFailure(call) ? 'Done' : '';
  return { label: localizer.text(`${tool.action}${tense}`, { target: target ?? '' }), target, tellsOutcome: !!tense };
}

/** `get_weather` and `getWeather` read "Get weather", and `weather` reads "Weather". Any other name is left as it is. */
function nameInWords(name: string): string {
  if (!/^[a-z][a-z\d]{0,40}(?:(?:[_-][a-z\d]|[A-Z][a-z])[a-z\d]{0,40}){0,8}$/.test(name)) return name;
  const words = name.replace(/[_-]|(?=[A-Z])/g, ' ').toLowerCase();
  return words[0]!.toUpperCase() + words.slice(1);
}

function otherWords(call: ToolPart): Words {
  const target = targetIn(call, ANY_TARGET);
  const name = nameInWords(call.toolName);
  return { label: target ? `${name} ${target}` : name, target, tellsOutcome: false };
}

/** The label, the icon and the view of a call: the page's from `toolViews`, and otherwise those that its name and shape suggest. */
export function describeCall(call: ToolPart, options: DescribeOptions): CallDescription {
  function attempt<Result>(read: () => Result): Result | undefined {
    try {
      return read();
    } catch (error) {
      options.onError?.(error);
      return undefined;
    }
  }

  const own = toolViewOf(call, options.toolViews);
  const standard = standardToolNamed(call.toolName);
  const words = standard && standardWords(call, standard, options);
  const label = attempt(() => (typeof own?.label === 'function' ? own.label(call) : own?.label));
  const icon = own?.icon ?? (words && standard.icon);
  return {
    ...(label && typeof label === 'string'
      ? { label: withoutSequences(label), tellsOutcome: false }
      : (words ?? otherWords(call))),
    icon: icon && (TOOL_ICONS[icon as ToolIconName] ?? icon),
    get view() {
      return attempt(() => viewOf(call, options.toolViews));
    },
  };
}
