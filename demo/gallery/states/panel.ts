import '../../../elements/workspace/app/define.js';
import '../../../elements/workspace/panel/define.js';
import type { ChatPart } from '../../../runtime/model/parts.js';
import type { State } from '../state.js';
import { message, question, text } from './samples.js';

const PLAN = '# Three days in Porto\n\nTake the morning train.\n\n- Walk along the river\n- Cross the bridge to Gaia\n';
const PAGE = '<title>Fare calculator</title>\n<h1>Tickets</h1>\n<button onclick="this.append(\'+\')">Add one</button>';

function written(id: string, content: string): ChatPart {
  const input = { title: 'Porto plan', content };
  return { type: 'tool', toolCallId: id, toolName: 'write_document', state: 'output', input, output: 'Saved' };
}

function withReply(...parts: ChatPart[]): Omit<State, 'name' | 'shows'> {
  return {
    box: 'page',
    attributes: { artifacts: 'tool:write_document code:html' },
    store: { messages: [question, message('m2', 'assistant', parts)] },
  };
}

const plan = withReply(written('first', PLAN), written('second', PLAN.replace('morning', 'evening')));
const page = withReply(text(`Here is a calculator.\n\n\`\`\`html\n${PAGE}\n\`\`\``));
const CARD = '[part=artifact]';

export const panelStates: State[] = [
  { ...plan, name: 'Cards in the transcript', shows: CARD },
  { ...plan, name: 'A document', shows: '[part=heading]', clicks: [CARD], interrupts: true },
  {
    ...plan,
    name: 'Changes between versions',
    shows: '[part~=diff-added]',
    clicks: [CARD, '.versions .next', '.mode:nth-of-type(3)'],
    interrupts: true,
  },
  { ...page, name: 'A page that waits to be run', shows: '[part=run-html]', clicks: [CARD], interrupts: true },
];
