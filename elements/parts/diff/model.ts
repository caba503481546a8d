export interface CodeLine {
  readonly kind: 'context' | 'added' | 'removed';
  readonly text: string;
  /** Left out where the source does not tell. */
  readonly oldNumber?: number;
  readonly newNumber?: number;
  /** The line ends its file, with no line break after it. */
  hasNoNewline?: boolean;
}

/** A hunk's heading, or text that is no part of a diff. */
export interface TextLine {
  readonly kind: 'hunk' | 'note';
  readonly text: string;
}

/** The start of a file's changes. */
export interface FileLine {
  readonly kind: 'file';
  name: string;
  /** The name before a rename or a copy. */
  oldName?: string;
  change?: 'diffCreated' | 'diffDeleted' | 'diffRenamed' | 'diffCopied';
  readonly isBinary?: boolean;
}

export type DiffLine = CodeLine | TextLine | FileLine;

/** How many lines are handled between two chances to pause. */
export const STEP = 1000;
