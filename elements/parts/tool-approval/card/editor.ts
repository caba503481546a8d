import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import type { EditedArguments, ToolPart } from '../../../../runtime/model/parts.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { isComposing } from '../../../shared/base/keys.js';
import type { ViewState } from '../../../shared/controllers/view-state.js';
import { button } from '../../../shared/templates/button.js';
import { revealName } from '../../value/reveal.js';
import { editableNames, fieldsOf, readDrafts, type ArgumentField, type Drafts } from './edits.js';

const MAX_ROWS = 12;
/** About how many characters fit on a line of a narrow field. */
const ROW_LENGTH = 40;

export interface EditorState {
  /** The values that the reader has changed and saved. */
  edits: EditedArguments;
  /** Defined while the fields are open. */
  drafts: Drafts;
  /** The names of the fields that could not be read when the reader saved. */
  invalid: readonly string[];
}

export const NO_EDITS = { edits: undefined, drafts: undefined, invalid: undefined };

export interface EditorOptions {
  readonly tool: () => ToolPart;
  readonly state: () => ViewState<EditorState>;
  readonly onClose: () => void;
}

function rowsFor(text: string): number {
  const lines = text.split('\n', MAX_ROWS).reduce((rows, line) => rows + (Math.ceil(line.length / ROW_LENGTH) || 1), 0);
  return Math.min(lines, MAX_ROWS);
}

/**
 * The fields in which the reader changes a call's arguments. Nothing can be approved while they are open, because a
 * field hides some characters: the card first draws the saved values as it draws the model's.
 */
export class ArgumentEditor {
  constructor(
    private readonly host: GhostElement,
    private readonly options: EditorOptions,
  ) {}

  get isOpen(): boolean {
    return !!this.options.state().value.drafts;
  }

  get fields(): ArgumentField[] {
    return fieldsOf(this.options.tool(), this.options.state().value.edits);
  }

  private async change(change: Partial<EditorState>, focusSelector: string): Promise<void> {
    this.options.state().set(change);
    await this.host.updateComplete;
    this.host.renderRoot.querySelector<HTMLElement>(focusSelector)?.focus();
  }

  private close(edits: EditedArguments | undefined): void {
    this.options.onClose();
    void this.change({ ...NO_EDITS, edits }, '.edit');
  }

  private cancel(): void {
    this.close(this.options.state().value.edits);
  }

  private save(): void {
    const { edits, invalid } = readDrafts(this.fields, this.options.state().value.drafts!);
    if (invalid.length) void this.change({ invalid }, '[aria-invalid]');
    else this.close(edits);
  }

  private readonly handleKeydown = (event: KeyboardEvent): void => {
    const saves = event.key === 'Enter' && (event.ctrlKey || event.metaKey);
    if (isComposing(event) || (!saves && event.key !== 'Escape')) return;
    event.preventDefault();
    if (saves) this.save();
    else this.cancel();
  };

  renderOpenButton() {
    if (!editableNames(this.options.tool()).length) return nothing;
    const open = () => void this.change({ drafts: new Map() }, 'textarea');
    return button({ label: this.host.localizer.text('edit'), classes: 'quiet edit', onClick: open });
  }

  renderField({ name, asked, text }: ArgumentField, index: number) {
    const state = this.options.state();
    const draft = state.value.drafts!.get(name) ?? text;
    const isInvalid = !!state.value.invalid?.includes(name);
    const fault = this.host.localizer.text(typeof asked === 'number' ? 'needsNumber' : 'needsJson');
    const handleInput = (event: Event) =>
      state.set({
        drafts: new Map(state.value.drafts).set(name, (event.target as HTMLTextAreaElement).value),
        invalid: state.value.invalid?.filter((other) => other !== name),
      });
    return html`
      <dt>
        <label for="field-${index}"><bdi>${revealName(name)}</bdi></label>
      </dt>
      <dd data-takes-escape @keydown=${this.handleKeydown}>
        <textarea
          id="field-${index}"
          dir=${typeof asked === 'string' ? 'auto' : 'ltr'}
          rows=${rowsFor(draft)}
          spellcheck="false"
          autocapitalize="off"
          autocorrect="off"
          aria-invalid=${isInvalid ? 'true' : nothing}
          aria-describedby=${isInvalid ? `fault-${index}` : nothing}
          .value=${live(draft)}
          @input=${handleInput}
        ></textarea>
        ${isInvalid ? html`<div id="fault-${index}" class="fault" role="alert">${fault}</div>` : nothing}
      </dd>
    `;
  }

  renderButtons() {
    const { localizer } = this.host;
    const reset = button({
      label: localizer.text('resetEdits'),
      classes: 'quiet',
      onClick: () => this.close(undefined),
    });
    return html`
      <div class="buttons" data-takes-escape @keydown=${this.handleKeydown}>
        ${this.options.state().value.edits ? html`<span class="note">${reset}</span>` : nothing}
        ${button({ label: localizer.text('cancel'), onClick: () => this.cancel() })}
        ${button({ label: localizer.text('saveEdits'), classes: 'primary', onClick: () => this.save() })}
      </div>
    `;
  }
}
