import { readCode, readInfo } from '../../../markdown/draw/code.js';
import { Memo } from '../../../markdown/draw/memo.js';
import { walk, type Block } from '../../../markdown/parse/blocks.js';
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
  private readonly memo = new Memo();
  /** A finished block keeps its identity, so its code is put together once. */
  private readonly known = new WeakMap<Block, Fence>();

  find(text: string, streaming: boolean): Fence[] {
    if (!this.document && !text.includes('```') && !text.includes('~~~')) return [];
    this.document ??= richSyntax.createDocument(true);
    const fences: Fence[] = [];
    try {
      walk(this.document.parse(text, streaming, []).root, (block) => {
        if (block.kind === 'code') fences.push(this.read(block));
      });
    } catch {
      // The text is past a limit of the parser, so the transcript shows all of it as written.
      return [];
    }
    return fences;
  }

  private read(block: Block): Fence {
    if (!this.known.has(block)) {
      const { info, language } = readInfo(block, { memo: this.memo });
      const { closed } = block.token as FenceToken;
      this.known.set(block, { code: readCode(block), language, info, streaming: !!block.open, isClosed: closed });
    }
    return this.known.get(block)!;
  }
}
