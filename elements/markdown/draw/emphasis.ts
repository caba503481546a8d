import { h, joinText, type ViewNode } from '../dom/node.js';

/** Delimiters that may wait for their match at one time. It bounds both the search and the depth of nesting. */
const MAX_WAITING = 128;

const CJK = /[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]/;
const isSpace = (character: string) => /^\s?$/.test(character);
const isPunctuation = (character: string) =>
  character < '\x7f' ? /[^\sa-z\d]/i.test(character) : /[\p{P}\p{S}]/u.test(character);

interface Opener {
  readonly mark: string;
  readonly length: number;
  readonly canClose: boolean;
  /** Its place among the nodes, and in the text. */
  readonly index: number;
  readonly position: number;
  /** Whether to take it as emphasis before its match has arrived. `2*3` and `*.txt` are not. */
  readonly likely: boolean;
  left: number;
}

/**
 * Collects inline nodes, and pairs `*`, `_` and `~~` by CommonMark's rules for delimiter runs. This is not left to
 * marked, whose pairing is quadratic, fails beside CJK punctuation and cannot close what a stream left open.
 */
export class EmphasisStack {
  private readonly nodes: ViewNode[] = [];
  private readonly openers: Opener[] = [];

  push(...nodes: ViewNode[]): void {
    this.nodes.push(...nodes);
  }

  /** Takes the run of delimiters at `position`. */
  delimit(text: string, position: number, run: string): void {
    const { length } = run;
    const mark = run[0]!;
    if (length > MAX_WAITING || (mark === '~' && length !== 2)) return this.push(run);
    const before = [...text.slice(Math.max(0, position - 2), position)].at(-1) ?? '';
    const after = [...text.slice(position + length, position + length + 2)][0] ?? '';
    const besideCjk = mark !== '_' && CJK.test(before + after);
    const flanks = (inner: string, outer: string) =>
      !isSpace(inner) && (besideCjk || !isPunctuation(inner) || isSpace(outer) || isPunctuation(outer));
    const [leads, trails] = [flanks(after, before), flanks(before, after)];
    const canOpen = leads && (mark !== '_' || !trails || isPunctuation(before));
    const canClose = trails && (mark !== '_' || !leads || isPunctuation(after));

    const left = canClose ? this.close(mark, length, canOpen) : length;
    if (canOpen && left) {
      const likely = !/[a-z\d)\]]/i.test(before) && (length > 1 || !isPunctuation(after));
      this.openers.push({ mark, length, canClose, index: this.nodes.length, position, likely, left });
      while (this.openers.reduce((sum, opener) => sum + opener.left, 0) > MAX_WAITING) this.openers.shift();
    }
    if (left) this.push(mark.repeat(left));
  }

  /**
   * Closes what the end of a stream has left open. Single delimiters count only from `lineStart` on.
   * `closing` is the run that was held back from the very end.
   */
  closeOpen(lineStart: number, closing: string): void {
    for (const opener of this.openers.toReversed()) {
      const isMeant = opener.likely && (opener.length > 1 || opener.position >= lineStart);
      while (opener.left && (isMeant || closing.includes(opener.mark))) this.wrap(opener, opener.left);
    }
  }

  finish(): ViewNode[] {
    return joinText(this.nodes);
  }

  /** Returns how many of the delimiters closed nothing. */
  private close(mark: string, length: number, canOpen: boolean): number {
    const pairs = (opener: Opener) =>
      opener.mark === mark && !((opener.canClose || canOpen) && (opener.length + length) % 3 === 0 && length % 3 !== 0);
    let left = length;
    while (left) {
      const found = this.openers.findLastIndex(pairs);
      const opener = this.openers[found];
      if (!opener) break;
      left -= this.wrap(opener, left);
      this.openers.length = opener.left ? found + 1 : found;
    }
    return left;
  }

  private wrap(opener: Opener, available: number): number {
    const used = Math.min(2, opener.left, available);
    const tag = opener.mark === '~' ? 'del' : used === 2 ? 'strong' : 'em';
    const children = joinText(this.nodes.splice(opener.index + 1));
    opener.left -= used;
    this.nodes[opener.index] = opener.mark.repeat(opener.left);
    this.push(h(tag, undefined, children));
    return used;
  }
}
