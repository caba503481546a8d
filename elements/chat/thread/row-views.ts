import { shallowEqual } from '../../../runtime/equal.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import { MemoryBank } from '../../shared/base/memory.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import type { GhostMessage } from '../message/message.js';
import { messageParts } from '../message/parts.js';
import { actorLabel } from '../message/text.js';
import type { Row, RowFactory } from './row.js';
import type { ScrollPlace } from './scroller.js';

/** What the reader has done in one thread. */
export class ThreadMemory {
  place?: ScrollPlace;
  /** Why a command on a message failed. The thread shows it if that message is gone. */
  failure?: { id: string; text: string };
  readonly messages = new MemoryBank(() => new MemoryBank());

  /** The reader has done nothing here, and no command is under way that could write to it. */
  get isBlank(): boolean {
    const records = [...this.messages.values()].flatMap((bank) => [...bank.values()]);
    return !this.place && !this.failure && records.every((record) => !Object.keys(record).length);
  }
}

export type MessageSettings = Pick<GhostMessage, 'renderers' | 'markdownFeatures' | 'allowImage' | 'capabilities'>;

/** Makes the elements that show a thread's rows, and keeps them in step with its settings and its language. */
export class RowViews implements RowFactory {
  /** That of the thread on screen. */
  memory!: ThreadMemory;
  private settings?: MessageSettings;
  private last?: Row;
  private readonly models = new Map<string, HTMLElement>();
  /** The version of the strings that the plain rows are labelled with. */
  private labelled?: number;

  constructor(
    private readonly localizer: Localizer,
    private readonly onFailure: () => void,
  ) {}

  plain({ actor }: ChatMessage): HTMLElement {
    const label = actorLabel(actor);
    let model = this.models.get(label);
    if (!model) {
      model = Object.assign(document.createElement('article'), {
        className: `plain ${label}`,
        ariaLabel: this.localizer.text(label),
      });
      this.models.set(label, model);
    }
    return model.cloneNode() as HTMLElement;
  }

  rich(row: Row): GhostMessage {
    const { memory } = this;
    const view = Object.assign(document.createElement('ghost-message'), this.settings);
    view.setAttribute('exportparts', messageParts);
    view.message = row.message;
    view.latest = row === this.last;
    view.memories = memory.messages.for(row.key);
    view.onFailure = (text) => {
      memory.failure = { id: row.message.id, text };
      this.onFailure();
    };
    return view;
  }

  rekeyed({ key }: Row, oldKey: string): void {
    const { messages } = this.memory;
    messages.set(key, messages.for(oldKey)).delete(oldKey);
  }

  markLast(last: Row | undefined): void {
    for (const row of [this.last, last]) if (row?.view) row.view.latest = row === last;
    this.last = last;
  }

  /** Whether the rows are labelled in the current language. */
  get isLabelled(): boolean {
    return this.labelled === this.localizer.version;
  }

  apply(settings: MessageSettings, rows: readonly Row[]): void {
    const relabels = !this.isLabelled;
    if (shallowEqual(settings, this.settings) && !relabels) return;
    this.settings = settings;
    this.labelled = this.localizer.version;
    if (relabels) this.models.clear();
    for (const { view, element, message } of rows) {
      if (view) Object.assign(view, settings);
      else if (relabels) element.ariaLabel = this.localizer.text(actorLabel(message.actor));
    }
  }
}
