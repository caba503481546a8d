import type { Steps } from '../value/paced-work.js';
import { isNamePair, MAX_HEADER_LINE, readFileHeader } from './file-header.js';
import { STEP, type CodeLine, type DiffLine, type FileLine } from './model.js';

// jsdiff reads the file headers. The hunks are read here, because it refuses one whose counts are wrong, as a model's
// often are, and drops the text between them.

const RANGES = /^@@ -(\d{1,9})(?:,(\d{1,9}))? \+(\d{1,9})(?:,(\d{1,9}))? @@/;
const NO_NEWLINE = /^\\ No newline at end of file\r?$/;
/** The lines of OpenAI's `apply_patch` format. */
const ENVELOPE = /^\*\*\* (Begin Patch|End Patch|End of File)\s*$/;
const ACTION = /^\*\*\* (Add File|Update File|Delete File|Move to): (.+)\r?$/;
const CHANGES = { 'Add File': 'diffCreated', 'Delete File': 'diffDeleted' } as const;
const KINDS: Partial<Record<string, CodeLine['kind']>> = { ' ': 'context', '+': 'added', '-': 'removed' };

/** The next line's numbers, and how many lines the heading still promises. A heading may give neither. */
interface Hunk {
  oldNumber?: number;
  newNumber?: number;
  left?: { old: number; new: number };
  /** The diff of a merge starts each line with one sign for each parent. */
  signs?: number;
}

function hunkOf(heading: string): Hunk {
  const marks = /^@{3,}(?= -\d)/.exec(heading)?.[0];
  if (marks) return { signs: marks.length - 1 };
  const [, oldStart, oldCount = 1, newStart, newCount = 1] = RANGES.exec(heading) ?? [];
  if (!oldStart) return {};
  return { oldNumber: +oldStart || 1, newNumber: +newStart! || 1, left: { old: +oldCount, new: +newCount } };
}

const promisesMore = ({ left }: Hunk) => !!left && (left.old > 0 || left.new > 0);

class PatchReader {
  readonly read: DiffLine[] = [];
  at = 0;
  private hunk?: Hunk;
  /** The file of an `apply_patch` action. */
  private actionFile?: FileLine;

  constructor(private readonly lines: readonly string[]) {}

  readNext(): void {
    const line = this.lines[this.at]!;
    const header = this.mayBeHeader(line) && readFileHeader(this.lines, this.at);
    if (header) {
      this.read.push(...header.read);
      // A rename, a new mode or a binary file has no lines, so a signature or a commit's message may follow.
      const hasLines = header.length === 1 || isNamePair(this.lines, this.at + header.length - 2);
      this.hunk = hasLines ? {} : undefined;
    } else if (line.startsWith('@@')) {
      this.hunk = hunkOf(line);
      this.read.push({ kind: 'hunk', text: line });
    } else if (!this.readAction(line) && !this.readCode(line)) {
      this.read.push({ kind: 'note', text: line });
      if (this.hunk?.left || this.hunk?.signs) this.hunk = undefined;
    }
    this.at += header ? header.length : 1;
  }

  /** Inside a hunk, `--- a` and `+++ b` may also be the removal of `-- a` and the addition of `++ b`. */
  private mayBeHeader(line: string): boolean {
    const { hunk, lines, at } = this;
    if (this.actionFile) return false;
    if (!hunk || !line.startsWith('-')) return !KINDS[line[0]!] || !hunk;
    if (!isNamePair(lines, at)) return false;
    if (hunk.left && !promisesMore(hunk)) return true;
    return !!lines[at + 2]?.startsWith('@@') && !(hunk.left?.old === 1 && hunk.left.new === 1);
  }

  private readAction(line: string): boolean {
    if (!line.startsWith('***') || line.length > MAX_HEADER_LINE) return false;
    if (line.startsWith('*** End Patch')) this.hunk = this.actionFile = undefined;
    const [, action, name] = ACTION.exec(line) ?? [];
    if (!name) return ENVELOPE.test(line);
    if (action === 'Move to') {
      const file = this.actionFile;
      if (!file || file.change) return false;
      Object.assign(file, { oldName: file.name, name, change: 'diffRenamed' });
      return true;
    }
    this.actionFile = { kind: 'file', name, change: CHANGES[action as keyof typeof CHANGES] };
    this.read.push(this.actionFile);
    this.hunk = action === 'Add File' ? { newNumber: 1 } : {};
    return true;
  }

  private readCode(line: string): boolean {
    const { hunk } = this;
    if (!hunk) return false;
    if (line.startsWith('\\')) {
      this.readRemark(line);
      return true;
    }
    if (hunk.signs) return this.readMerged(hunk, line.slice(0, hunk.signs), line.slice(hunk.signs));
    // `git format-patch` puts this line before its signature.
    if (line === '-- ' && hunk.left && !promisesMore(hunk)) return false;
    const kind = KINDS[line[0]!];
    if (kind) this.addCode(hunk, kind, line.slice(1));
    else if (this.isBareContext(hunk, line)) this.addCode(hunk, 'context', line);
    else return false;
    return true;
  }

  private readMerged(hunk: Hunk, signs: string, text: string): boolean {
    if (!/^[ +-]+$/.test(signs)) return false;
    this.addCode(hunk, KINDS[signs.trim()[0] ?? ' ']!, text);
    return true;
  }

  private readRemark(line: string): void {
    const last = this.read.at(-1);
    if (last && 'oldNumber' in last && NO_NEWLINE.test(line)) last.hasNoNewline = true;
    else this.read.push({ kind: 'note', text: line });
  }

  /** Editors and models drop the space that starts an unchanged line. */
  private isBareContext(hunk: Hunk, line: string): boolean {
    if (line.startsWith('```')) return false;
    const goesOn = !!KINDS[this.lines[this.at + 1]?.[0] ?? ''] && !isNamePair(this.lines, this.at + 1);
    return line.trim() ? promisesMore(hunk) && goesOn : promisesMore(hunk) || goesOn;
  }

  private addCode(hunk: Hunk, kind: CodeLine['kind'], text: string): void {
    const [isOld, isNew] = [kind !== 'added', kind !== 'removed'];
    const oldNumber = isOld && hunk.oldNumber ? hunk.oldNumber++ : undefined;
    const newNumber = isNew && hunk.newNumber ? hunk.newNumber++ : undefined;
    this.read.push({ kind, text, oldNumber, newNumber });
    if (hunk.left) hunk.left = { old: hunk.left.old - +isOld, new: hunk.left.new - +isNew };
  }
}

/** Reads any text as a patch. What is no part of one becomes a note, in its place. */
export function* readPatch(patch: string, clean: (line: string) => string): Steps<DiffLine[]> {
  const lines = patch.split('\n');
  for (let index = 0; index < lines.length; index++) {
    lines[index] = clean(lines[index]!);
    if (index % STEP === STEP - 1) yield;
  }
  if (!lines.at(-1)) lines.pop();
  const reader = new PatchReader(lines);
  for (let count = 1; reader.at < lines.length; count++) {
    reader.readNext();
    if (count % STEP === 0) yield;
  }
  return reader.read;
}
