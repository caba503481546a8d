import type { ChatMessage } from '../../../runtime/model/message.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { actorLabel, speakerOf } from '../message/meta.js';
import { messageParts } from '../message/parts.js';
import type { FullRow, Row, RowFactory } from './row.js';

/** Makes the elements that show a thread's rows, and keeps the plain ones labelled in the thread's language. */
export class RowElements implements RowFactory {
  private lastRow?: Row;
  /** An empty plain row for each actor, to be cloned. */
  private readonly blanks = new Map<string, HTMLElement>();
  /** The version of the strings that the plain rows are labelled with. */
  private labelsVersion?: number;

  constructor(private readonly localizer: Localizer) {}

  createPlain({ actor, author }: ChatMessage): HTMLElement {
    const label = actorLabel(actor);
    let blank = this.blanks.get(label);
    if (!blank) {
      blank = Object.assign(document.createElement('article'), {
        className: `plain ${label}`,
        ariaLabel: this.localizer.text(label),
      });
      this.blanks.set(label, blank);
    }
    const element = blank.cloneNode() as HTMLElement;
    if (author?.name) element.ariaLabel = author.name;
    return element;
  }

  createFull(row: Row): FullRow {
    const element = document.createElement('ghost-message');
    element.setAttribute('exportparts', messageParts);
    return Object.assign(element, { message: row.message, stateKey: row.key, latest: row === this.lastRow });
  }

  markLast(lastRow: Row | undefined): void {
    for (const row of [this.lastRow, lastRow]) if (row?.full) row.full.latest = row === lastRow;
    this.lastRow = lastRow;
  }

  relabel(rows: readonly Row[]): void {
    if (this.labelsVersion === this.localizer.version) return;
    this.labelsVersion = this.localizer.version;
    this.blanks.clear();
    for (const { full, element, message } of rows) {
      if (!full) element.ariaLabel = speakerOf(message, this.localizer);
    }
  }
}
