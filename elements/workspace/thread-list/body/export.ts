import type { ChatMessage } from '../../../../runtime/model/message.js';
import type { ChatPart } from '../../../../runtime/model/parts.js';
import { partsOf } from '../../../../runtime/transcript.js';
import { outcomeNote, speakerOf } from '../../../chat/message/meta.js';
import { readableText } from '../../../chat/message/text.js';
import { CitedText, textWithSources } from '../../../parts/message-parts/sources-text.js';
import '../../../parts/templates.js';
import { downloadText, fileNameFrom } from '../../../shared/base/download.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';

/** Text for one line of Markdown, in which nothing is read as syntax. */
const plainLine = (text: string) => text.replace(/\s+/g, ' ').replace(/[\\`*_~[\]<>#$&|]/g, '\\$&');

/** A part that is no text, as a quoted line. */
function describePart(part: ChatPart, localizer: Localizer): string | undefined {
  switch (part.type) {
    case 'file':
      return `${localizer.text('file')}: ${part.name ?? part.mediaType}`;
    case 'tool': {
      const isDenied = part.approval?.state === 'denied';
      const outcome = isDenied ? 'toolDenied' : part.state === 'error' ? 'toolFailed' : undefined;
      const call = localizer.text('exportedCall', { tool: part.toolName });
      return outcome ? `${call} (${localizer.text(outcome)})` : call;
    }
    case 'input-request': {
      const answers = Object.entries(part.values ?? {}).map(([name, value]) => `${name}: ${String(value)}`);
      return [part.prompt, ...answers].join(' · ');
    }
    case 'error':
      return part.message;
    default:
      return undefined;
  }
}

/** The message's text, with the closer of any fence that it leaves open, which would swallow the later messages. */
function closedText(message: ChatMessage): string {
  const text = new CitedText();
  text.write(readableText(message));
  return text.toString();
}

function blocksOf(message: ChatMessage, localizer: Localizer): string[] {
  const parts = partsOf(message);
  const sources = parts.filter(({ type }) => type === 'source');
  const blocks: string[] = [];
  let run: ChatPart[] = [];

  function endRun(): void {
    const piece = { ...message, parts: run };
    const cites = run.some(({ type }) => type === 'citation' || type === 'source');
    const withSources = cites && textWithSources({ ...message, parts: [...new Set([...run, ...sources])] }, localizer);
    blocks.push(withSources || closedText(piece));
    run = [];
  }

  for (const part of parts) {
    const line = describePart(part, localizer);
    if (line) {
      endRun();
      blocks.push(`> ${plainLine(line)}`);
    } else run.push(part);
  }
  endRun();
  const outcome = outcomeNote(message);
  return [...blocks, outcome ? `*${localizer.text(outcome)}*` : ''].filter(Boolean);
}

/** The thread as it is on screen, with a heading wherever the speaker changes. Reasoning and tools' data are left out. */
export function threadAsMarkdown(title: string, messages: readonly ChatMessage[], localizer: Localizer): string {
  let lastSpeaker: string | undefined;
  const blocks = messages.flatMap((message) => {
    const speaker = speakerOf(message, localizer);
    const heading = speaker === lastSpeaker ? [] : [`## ${plainLine(speaker)}`];
    lastSpeaker = speaker;
    return [...heading, ...blocksOf(message, localizer)];
  });
  return `${[`# ${plainLine(title)}`, ...blocks].join('\n\n')}\n`;
}

export function downloadAsMarkdown(title: string, messages: readonly ChatMessage[], localizer: Localizer): void {
  const name = fileNameFrom(title, localizer.text('chat'));
  downloadText(threadAsMarkdown(title, messages, localizer), `${name}.md`, 'text/markdown;charset=utf-8');
}
