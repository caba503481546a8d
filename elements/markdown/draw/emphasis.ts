import { h, joinText, type ViewNode } from '../dom/node.js';
import { roleOfStars, STARRED_NAME } from '../parse/literals.js';

/** Delimiters that may wait for their match at one time. It bounds both the search and the depth of nesting. */
const MAX_WAITING = 128;

const CJK = /[\u2e80-\ua4cf\uac00-\ud7af\uf900-\ufaff\ufe30-\ufe4f\uff00-\uffef]/;
/** The end of bold text that CommonMark would not close, as in `**Note: **text` or `**50%**off`. */
const LABEL_END = /[^\s*(](?:[%:.!?)+`]|: )$/;
const isSpace = (character: string) => /^\s?$/.test(character);
const isPunctuation = (character: string) =>
  character < '\x7f' ? /[^\sa-z\d]/i.test(character) : /[\p{P}\p{S}]/u.test(character);

/** The only tags that become elements, and only as closed pairs without attributes. */
const PAIRED_TAG = /^<(\/?)(details|summary|su[bp]|kbd|mark|[ubi]|strong|em)>/i;
/** What stands between the tags in a sentence about them: "use <b> and </b>". */
const BETWEEN_NAMED_TAGS = /^(?:\s*|\s+(?:and|or)\s+|\s*(?:\.\.\.|…)\s*)$/;

interface Opener {
  /** A delimiter, or the name of a tag. */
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
 * Collects inline nodes, and pairs harmless tags. It pairs `*`, `_` and `~~` by CommonMark's rules for delimiter runs. This is not left to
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
    const star = mark === '*' ? roleOfStars(text, position, length) : undefined;
    const canOpen = leads && !star && (mark !== '_' || !trails || isPunctuation(before));
    const canClose = trails && star !== 'literal' && (mark !== '_' || !leads || isPunctuation(after));

    // The star of a name, as in `**A* search**`, takes no half of the bold around it.
    const lead = text.slice(Math.max(0, position - 4), position);
    const last = this.openers.findLast((opener) => opener.mark === mark);
    const isInBold = star && length === 1 && STARRED_NAME.test(lead) && last?.left === 2;
    const endsLabel =
      run === '**' &&
      !star &&
      last?.left === 2 &&
      LABEL_END.test(lead) &&
      !text.slice(last.position, position).includes('\n');
    const left = (canClose && !isInBold) || endsLabel ? this.close(mark, length, canOpen || (leads && !!star)) : length;
    if (canOpen && left) {
      const likely = !/[a-z\d)\]]/i.test(before) && (length > 1 || !isPunctuation(after));
      this.open({ mark, length, canClose, index: this.nodes.length, position, likely, left });
    }
    if (left) this.push(mark.repeat(left));
  }

  /** Takes the tag at `position` if it is one of the harmless ones, and returns its length. */
  tag(text: string, position: number): number {
    const [raw, slash, name = ''] = PAIRED_TAG.exec(text.slice(position, position + 10)) ?? [];
    if (!raw) return 0;
    const mark = name.toLowerCase();
    const find = (wanted: string) => this.openers.findLastIndex((opener) => opener.mark === wanted);
    const found = slash ? find(mark) : -1;
    const opener = this.openers[found];
    if (opener && !BETWEEN_NAMED_TAGS.test(text.slice(opener.position + raw.length - 1, position))) {
      this.wrap(opener, 1);
      this.openers.length = found;
      return raw.length;
    }
    if (opener) this.openers.splice(found, 1);
    if (!slash && (mark !== 'summary' || find('details') >= 0)) {
      // `List<B>` is a type, and "the <b> tag" a name.
      const likely = mark === name && text[position + raw.length] !== ' ';
      this.open({ mark, length: 1, canClose: false, index: this.nodes.length, position, likely, left: 1 });
    }
    this.push(raw);
    return raw.length;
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

  private open(opener: Opener): void {
    this.openers.push(opener);
    while (this.openers.reduce((sum, { left }) => sum + left, 0) > MAX_WAITING) this.openers.shift();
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
    const tag = /[a-z]/.test(opener.mark) ? opener.mark : opener.mark === '~' ? 'del' : used === 2 ? 'strong' : 'em';
    const children = joinText(this.nodes.splice(opener.index + 1));
    opener.left -= used;
    this.nodes[opener.index] = opener.mark.repeat(opener.left);
    this.push(h(tag, undefined, children));
    return used;
  }
}
