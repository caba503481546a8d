import type { ChatMessage } from '../../../runtime/model/message.js';
import type { SourcePart } from '../../../runtime/model/parts.js';
import { partsOf } from '../../../runtime/transcript.js';
import { numberSources } from './template.js';
import { readableText } from '../../chat/message/text.js';
import { messagesIn, type JoinedMessage } from '../run/joined.js';
import { sourceTitle } from '../source/template.js';
import { safeHref } from '../../shared/base/url.js';
import type { Localizer } from '../../shared/i18n/localizer.js';

const FENCE_LINE = /^[ \t]*(`{3,}|~{3,})(.*)/;

/** Markdown that grows, and takes a citation's marker only where that changes no syntax. */
export class CitedText {
  private readonly lines: string[] = [];
  private line = '';
  /** The marks of the fence that the finished lines leave open. */
  private fence = '';

  write(text: string): void {
    const [first = '', ...more] = text.split('\n');
    // A bracket right before a parenthesis would be a link.
    this.line += first.startsWith('(') && this.line.endsWith(']') && !this.fence ? ` ${first}` : first;
    for (const next of more) {
      this.fence = this.fenceAfterLine();
      this.lines.push(this.line);
      this.line = next;
    }
  }

  cite(number: number): void {
    if (this.fenceAfterLine()) return;
    if (this.fence) this.write('\n');
    // In a table's row, the marker goes inside the last cell.
    const end = /^\s*\|.*\|$/.test(this.line) ? this.line.length - 1 : this.line.length;
    const before = this.line.slice(0, end);
    this.line = `${before}${/(?:^|\s|\[\d+\])$/.test(before.slice(-8)) ? '' : ' '}[${number}]${this.line.slice(end)}`;
  }

  /** The text, with the closer of any fence that a stopped reply left open. */
  toString(): string {
    return [...this.lines, this.line, this.fenceAfterLine()].join('\n').trimEnd();
  }

  private fenceAfterLine(): string {
    const [, marks = '', info = ''] = FENCE_LINE.exec(this.line) ?? [];
    if (!this.fence) return info.includes('`') ? '' : marks;
    return marks.startsWith(this.fence) && !info.trim() ? '' : this.fence;
  }
}

function describeSource(source: SourcePart, localizer: Localizer): string {
  const title = String(sourceTitle(source) || localizer.text('source'))
    .replace(/\s+/g, ' ')
    .replace(/[\\`*_~[\]<>$&]/g, '\\$&');
  const href = safeHref(source.url)
    ?.replace(/[\s<>\\]/g, encodeURIComponent)
    .replaceAll('(', '%28')
    .replaceAll(')', '%29');
  return href ? `[${title}](${href})` : title;
}

/** A reply as Markdown, with its citations as numbers and its sources listed below. Nothing if it has no sources. */
function citedText(message: ChatMessage | undefined, localizer: Localizer): string | undefined {
  const parts = partsOf(message);
  const sources = numberSources(parts);
  const list = [...sources.values()].flatMap(({ source, number }) =>
    source ? `- [${number}] ${describeSource(source, localizer)}` : [],
  );
  if (!list.length) return undefined;
  const text = new CitedText();
  let separator = '';
  for (const part of parts) {
    if (part?.type === 'citation') {
      if (sources.get(part.sourceId)?.source) text.cite(sources.get(part.sourceId)!.number);
      separator = '';
    } else if (part?.type === 'text' && typeof part.text === 'string' && part.text) {
      text.write(separator + part.text);
      separator = '\n\n';
    }
  }
  return `${text.toString()}\n\n${localizer.text('sources', { count: list.length })}\n\n${list.join('\n')}`;
}

/** The text to copy for a reply with sources, or for a run of several messages. Nothing for any other message. */
export function textWithSources(message: JoinedMessage | undefined, localizer: Localizer): string | undefined {
  if (!message?.earlier) return citedText(message, localizer);
  const texts = messagesIn(message).map((step) => citedText(step, localizer) ?? readableText(step));
  return texts.filter(Boolean).join('\n\n');
}
