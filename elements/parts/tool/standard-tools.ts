import { COMMAND, PATH, QUERY } from './fields.js';
import type { ToolIconName, ViewName } from './tool-views.js';

/** The start of the keys of an action's three strings, such as `stepRead`, `stepReadLive` and `stepReadDone`. */
export type Action = `step${'Read' | 'Write' | 'Edit' | 'Run' | 'Search' | 'List' | 'Fetch' | 'Plan'}`;

/** A kind of tool that Ghost has words for. */
export interface StandardTool {
  readonly action: Action;
  readonly icon: ToolIconName;
  /** The fields that may name what the tool acts on. A call that has none of them is not of this kind. */
  readonly target: readonly string[];
  readonly view?: ViewName;
}

/** The tools of OpenCode, Managed Agents and LangChain, and the names that other agents commonly give to the same. */
const KINDS: readonly [names: string, tool: StandardTool][] = [
  ['read readfile readtextfile viewfile', { action: 'stepRead', icon: 'file', target: PATH }],
  ['write writefile createfile', { action: 'stepWrite', icon: 'edit', target: PATH, view: 'code' }],
  [
    'edit editfile strreplace replaceinfile applypatch',
    { action: 'stepEdit', icon: 'edit', target: PATH, view: 'diff' },
  ],
  [
    'bash shell terminal exec execute runcommand runshellcommand executecommand runterminalcommand',
    { action: 'stepRun', icon: 'terminal', target: COMMAND, view: 'terminal' },
  ],
  [
    'grep glob search searchfiles searchcode codesearch findfiles',
    { action: 'stepSearch', icon: 'search', target: QUERY },
  ],
  ['websearch searchweb', { action: 'stepSearch', icon: 'globe', target: QUERY }],
  ['ls list listdir listdirectory listfiles', { action: 'stepList', icon: 'folder', target: [...PATH, 'directory'] }],
  ['fetch webfetch fetchurl', { action: 'stepFetch', icon: 'globe', target: ['url'] }],
  ['todowrite writetodos', { action: 'stepPlan', icon: 'plan', target: [], view: 'plan' }],
];

const BY_NAME = new Map(KINDS.flatMap(([names, tool]) => names.split(' ').map((name) => [name, tool])));

/** `read_file`, `readFile` and `ReadFile` are one name. */
export function standardToolNamed(toolName: string): StandardTool | undefined {
  return BY_NAME.get(toolName.replace(/[_-]/g, '').toLowerCase());
}
