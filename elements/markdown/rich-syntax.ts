import { appendText } from './draw/append.js';
import { drawFootnotes } from './draw/footnotes.js';
import { drawImage } from './draw/image.js';
import { drawRichBlock } from './draw/rich-blocks.js';
import { drawSpan } from './draw/rich-spans.js';
import { MarkdownDocument } from './parse/document.js';
import { arrivingLabel, splitOpenInline, withoutTableHeader } from './parse/open-end.js';
import { richRules } from './parse/rich-rules.js';
import type { RichSyntax } from './renderer.js';

export const richSyntax: RichSyntax = {
  createDocument: (math) => new MarkdownDocument(richRules(math)),
  appendText,
  drawBlock: drawRichBlock,
  drawSpan,
  drawImage,
  drawFootnotes,
  arrivingLabel,
  splitOpenInline,
  withoutTableHeader,
};
