import { walk } from '../../../markdown/parse/blocks.js';
import type { MarkdownDocument } from '../../../markdown/parse/document.js';
import type { FenceToken } from '../../../markdown/parse/fences.js';
import { richSyntax } from '../../../markdown/rich-syntax.js';
import type { CodeContext } from '../../../parts/message-parts/renderer.js';

export interface Fence extends CodeContext {
  readonly isClosed: boolean;
}

/** Finds the fences of a text with the parser that draws it, so that the two agree. A text that grows is parsed from where it was. */
export class FenceFinder {
  private document?: MarkdownDocument;

  find(text: string, streaming: boolean): Fence[] {
    if (!this.document && !text.includes('```') && !text.includes('~~~')) return [];
    this.document ??= richSyntax.createDocument(true);
    const fences: Fence[] = [];
    try {
      walk(this.document.parse(text, streaming, []).root, ({ kind, token, children, open }) => {
        if (kind !== 'code') return;
        const { lang: info = '', closed } = token as FenceToken;
        const language = /^[^\s:{,]*/.exec(info)![0].toLowerCase();
        const code = children.map((piece) => piece.text).join('');
        fences.push({ code, language, info, streaming: !!open, isClosed: closed });
      });
    } catch {
      // The text is past a limit of the parser, so the transcript shows all of it as written.
      return [];
    }
    return fences;
  }
}
