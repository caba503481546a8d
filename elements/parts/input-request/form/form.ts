import { html, nothing, type PropertyValues } from 'lit';
import { property } from 'lit/decorators.js';
import { repeat } from 'lit/directives/repeat.js';
import { shallowEqual } from '../../../../runtime/equal.js';
import type { InputField, InputRequestPart, InputValues } from '../../../../runtime/model/parts.js';
import { awaitsReader, type PartPlace } from '../../../../runtime/transcript.js';
import { shownFields } from '../../../chat/composer/find-composer.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { whyUnavailable } from '../../../shared/controllers/capabilities.js';
import { CommandController, type CommandState } from '../../../shared/controllers/commands.js';
import { ChatRuntimeController, selectCommands } from '../../../shared/controllers/runtime-controller.js';
import { ViewStateController } from '../../../shared/controllers/view-state.js';
import type { Form } from '../../../shared/stored/form-values.js';
import { StoredForm } from '../../../shared/stored/stored-form.js';
import { failureNotice } from '../../../shared/templates/notice.js';
import { textBoxStyles } from '../../../shared/templates/text-box.js';
import { icon } from '../../../shared/theme/icons.js';
import { QUESTION } from '../../../shared/theme/part-icons.js';
import { faultNotice, faultOf } from '../../check-part.js';
import { FocusKeeper } from '../../request/focus-keeper.js';
import { renderAsker } from '../../request/place.js';
import { scopeIdOf } from '../../request/scope-id.js';
import { askerStyles, unconfirmedStyles } from '../../request/styles.js';
import { UnconfirmedController } from '../../request/unconfirmed.js';
import { revealStyles } from '../../value/reveal.js';
import { entryFor, fieldsOf, readField, type Entry } from './answer.js';
import { renderField } from './field.js';
import { renderReceipt } from './receipt.js';
import { keyOf, storableEntries, type Entries } from './stored.js';
import { styles } from './styles.js';

interface FormState extends CommandState {
  entries: Entries;
  /** What the fields below belong to. The runtime makes a new `respond` for each scope, and its lock ends with that scope. */
  asked: { revision: number; respond: unknown };
  /** The question waited for the reader when it was last drawn. */
  wasAsking: boolean;
  /** The prompt that `entries` answer. */
  prompt: string;
  /** An answer was sent, and the owner has not shown it yet. */
  sent: boolean;
  /** Problems show only after the reader has tried to submit. */
  showsProblems: boolean;
}

const EMPTY_ENTRY: Entry = { text: '', picked: [] };

/** The inside of `<ghost-input-request>`: the form while the question is pending, and then its receipt. */
export class GhostQuestionForm extends GhostElement {
  static override styles = [commonStyles, textBoxStyles, revealStyles, askerStyles, unconfirmedStyles, styles];

  @property({ attribute: false }) request!: InputRequestPart;
  /** Given for a sub-agent's question. */
  @property({ attribute: false }) place?: PartPlace;

  private readonly runtime = new ChatRuntimeController(this, selectCommands);
  private readonly commands = new CommandController(this, () => this.runtime.value);
  private readonly viewState: ViewStateController<FormState> = new ViewStateController(this, {
    key: () =>
      JSON.stringify([this.runtime.value?.identity.threadId, this.request.requestId, ...(this.place?.path ?? [])]),
  });
  private readonly unconfirmed = new UnconfirmedController(this, {
    request: () => this.question,
    place: () => this.place,
    runtime: this.runtime,
    commands: this.commands,
    state: () => this.viewState.state,
  });

  constructor() {
    super();
    new FocusKeeper(this, ['.undo', '.cancel', '.again', '.fields', '.receipt']);
    new StoredForm(this, () => this.describeForm());
  }

  /** The page may leave out the `type` of a part that it gives directly. */
  private get question(): InputRequestPart {
    return { ...this.request, type: 'input-request' };
  }

  private get isLocked(): boolean {
    return !!(this.viewState.state.value.sent || this.request.unconfirmed);
  }

  protected override update(changed: PropertyValues): void {
    this.followRequest();
    super.update(changed);
  }

  private describeForm(): Form<FormState> {
    const { question } = this;
    return {
      state: this.viewState.state,
      threadId: this.runtime.value?.identity.threadId,
      request: [question.revision, question.prompt, question.fields, this.place?.path],
      isOpen: !faultOf(question) && awaitsReader(question) && !this.isLocked,
      pick(fields) {
        const entries = storableEntries(fields.entries, question);
        return entries && { entries };
      },
      restore: (state, picked) => state.set({ entries: picked?.entries }),
    };
  }

  /** Unlocks the form when it is asked anew. The same question keeps its answer, to be corrected, and the next starts empty. */
  private followRequest(): void {
    const { state } = this.viewState;
    const { revision, prompt } = this.request;
    const asked = { revision, respond: scopeIdOf(this.runtime.value?.inputRequests?.respond) };
    const isSame = shallowEqual(asked, state.value.asked);
    const isAsking = awaitsReader(this.question);
    if (isSame && isAsking === state.value.wasAsking) return;
    const wasAnswered = state.value.sent || state.value.wasAsking === false;
    const entries = wasAnswered && prompt !== state.value.prompt ? {} : state.value.entries;
    state.set({ entries, prompt, wasAsking: isAsking, sent: false, showsProblems: false });
    if (!isSame) state.set({ asked, failure: undefined });
  }

  /** An answer that is held or on its way shows as the owner has it, since it may have been given in another view. */
  private entryOf(field: InputField): Entry {
    const values = this.request.unconfirmed?.values;
    if (values)
      return entryFor(field, Object.hasOwn(values, field.name) ? values[field.name] : undefined, this.localizer);
    return this.viewState.state.value.entries?.[keyOf(field)] ?? EMPTY_ENTRY;
  }

  private changeEntry(field: InputField, change: Partial<Entry>): void {
    const { state } = this.viewState;
    state.set({ entries: { ...state.value.entries, [keyOf(field)]: { ...this.entryOf(field), ...change } } });
  }

  private async focusField(index: number): Promise<void> {
    await this.updateComplete;
    const field = this.renderRoot.querySelectorAll('.field')[index];
    (field?.querySelector<HTMLElement>('[aria-invalid]') ?? field?.querySelector('input'))?.focus();
  }

  /** The value of each answered field, or `undefined` after leading the reader to the first problem. */
  private readValues(fields: readonly InputField[]): InputValues | undefined {
    const readings = fields.map((field) => readField(field, this.entryOf(field), this.localizer));
    this.viewState.state.set({ showsProblems: true });
    const firstProblem = readings.findIndex(({ problem }) => problem);
    if (firstProblem >= 0) return void this.focusField(firstProblem);
    return Object.fromEntries(
      readings.flatMap(({ value }, index) => (value === undefined ? [] : [[fields[index]!.name, value] as const])),
    );
  }

  /** `request` is the question as it was drawn. */
  private submit(request: InputRequestPart): void {
    const values = this.readValues(fieldsOf(request));
    if (!values) return;
    const { state } = this.viewState;
    const { asked } = state.value;
    const { path } = this.unconfirmed.locate({ ...request, type: 'input-request' });
    const answer = {
      requestId: request.requestId,
      revision: request.revision,
      values,
      ...(path && { path }),
      ...shownFields(this, this.runtime.value),
    };
    void this.commands.run('ghost-answer', answer, {
      state,
      onStart: () => state.set({ sent: true, prompt: request.prompt }),
      onFailure: () => state.set({ sent: false }),
      isCurrent: () => state.value.asked === asked,
    });
  }

  /** Why the form cannot be submitted, or `undefined` if it can. */
  private get disabledReason(): string | undefined {
    if (this.isLocked) return this.t('sending');
    return this.runtime.value && whyUnavailable(this.runtime.value.capabilities.clarification, this.localizer);
  }

  private renderFields(fields: readonly InputField[]) {
    const { localizer } = this;
    const { state } = this.viewState;
    return repeat(fields, keyOf, (field, index) =>
      renderField({
        id: `field-${index}`,
        field,
        entry: this.entryOf(field),
        localizer,
        alone: fields.length === 1,
        locked: this.isLocked,
        problem: state.value.showsProblems ? readField(field, this.entryOf(field), localizer).problem : undefined,
        // A locked form is drawn again, which undoes the change.
        change: (change) => (this.isLocked ? this.requestUpdate() : this.changeEntry(field, change)),
      }),
    );
  }

  private renderButtons() {
    const { disabledReason } = this;
    return html`
      <div class="buttons">
        <small role="status">${disabledReason}</small>
        <button part="submit" class="button primary" aria-disabled=${disabledReason === undefined ? nothing : 'true'}>
          ${this.t('submit')}
        </button>
      </div>
    `;
  }

  private renderForm(request: InputRequestPart) {
    const handleSubmit = (event: Event) => {
      event.preventDefault();
      if (this.disabledReason === undefined) this.submit(request);
    };
    // The form has no name, and the group inside has it, so that a thread with several questions does not fill up with landmarks.
    return html`
      <form part="input-request" novalidate @submit=${handleSubmit}>
        <div class="fields" role="group" aria-labelledby=${this.place ? 'asker prompt' : 'prompt'} tabindex="-1">
          ${renderAsker(this.place, this.localizer)}
          <div class="heading">
            ${icon(QUESTION)}
            <span id="prompt" class="prompt" dir="auto">${request.prompt}</span>
          </div>
          ${this.renderFields(fieldsOf(request))} ${failureNotice(this.viewState.state.value.failure)}
          ${request.unconfirmed?.stage === 'held' ? this.unconfirmed.renderHeld() : this.renderButtons()}
        </div>
      </form>
    `;
  }

  override render() {
    const { request, localizer } = this;
    const fault = faultNotice('input-request', request, localizer);
    if (fault) return fault;
    if (request.state === 'pending') return this.renderForm(request);
    return [renderAsker(this.place, localizer), renderReceipt(request, localizer), this.unconfirmed.renderUnknown()];
  }
}
