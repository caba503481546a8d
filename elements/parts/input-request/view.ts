import { html, nothing, type LitElement, type ReactiveController } from 'lit';
import { repeat } from 'lit/directives/repeat.js';
import { shallowEqual } from '../../../runtime/equal.js';
import type { InputField, InputRequestPart } from '../../../runtime/model/parts.js';
import { emit } from '../../shared/base/events.js';
import { drawsFrom, MemoryBank, redraw, type ViewMemory } from '../../shared/base/memory.js';
import { notice } from '../../shared/base/notice.js';
import { textBoxStyles } from '../../shared/base/text-box.js';
import { reportFailure, whyUnavailable } from '../../shared/controllers/intent.js';
import type { selectCommands } from '../../shared/controllers/runtime-controller.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { BaseView } from '../../shared/lazy/view.js';
import { icon } from '../../shared/theme/icons.js';
import { DASH, DONE } from '../../shared/theme/view-icons.js';
import { fieldsOf, formatValue, readField, type Entry } from './answer.js';
import { renderField } from './field.js';
import { styles } from './styles.js';

const QUESTION = 'M12 3a9 9 0 1 0 0 18a9 9 0 0 0 0-18zM9.4 9.6a2.6 2.6 0 1 1 3.9 2.3c-.8.5-1.3.9-1.3 1.7M12 16.6v.1';

type Commands = ReturnType<typeof selectCommands> | undefined;

interface Draft {
  readonly entries: MemoryBank<Entry>;
  /** What the fields below belong to. The runtime makes a new `respond` for each scope, and its lock ends with that scope. */
  asked?: { revision: number; pending: boolean; respond: unknown };
  prompt?: string;
  /** An answer was sent, and the owner has not acknowledged it yet. */
  sent?: boolean;
  /** Problems show only after the reader has tried to submit. */
  checked?: boolean;
  failure?: string;
}

export interface RequestMemory extends ViewMemory {
  /** By thread and request. */
  drafts?: MemoryBank<Draft>;
}

function draftFor(request: InputRequestPart, memory: RequestMemory, commands: Commands): Draft {
  memory.drafts ??= new MemoryBank<Draft>(() => ({ entries: new MemoryBank<Entry>(() => ({ text: '', picked: [] })) }));
  const draft = memory.drafts.for(JSON.stringify([commands?.identity.threadId, request.requestId]));
  const { revision, prompt, state } = request;
  const asked = { revision, pending: state === 'pending', respond: commands?.inputRequests?.respond };
  if (!shallowEqual(asked, draft.asked)) {
    // The same question asked again keeps its answer, to be corrected. The next question starts empty.
    const wasAnswered = draft.sent || draft.asked?.pending === false;
    if (wasAnswered && prompt !== draft.prompt) draft.entries.clear();
    Object.assign(draft, { asked, prompt, sent: false, checked: false, failure: undefined });
  }
  return draft;
}

const keyOf = ({ name, type }: InputField) => `${type}:${name}`;

/** The form of `<ghost-input-request>`, and its receipt. */
export class RequestView extends BaseView<LitElement> implements ReactiveController {
  readonly styles = [textBoxStyles, styles];
  private hadFocus = false;

  constructor(host: LitElement, localizer: Localizer) {
    super(host, localizer);
    host.addController(this);
  }

  hostUpdate(): void {
    this.hadFocus = !!this.find('form:focus-within');
  }

  hostUpdated(): void {
    if (this.hadFocus) this.find('.receipt')?.focus({ preventScroll: true });
  }

  private find(selector: string): HTMLElement | null {
    return this.host.renderRoot.querySelector(selector);
  }

  private async focusField(index: number): Promise<void> {
    await this.host.updateComplete;
    const field = this.host.renderRoot.querySelectorAll('.field')[index];
    (field?.querySelector<HTMLElement>('[aria-invalid]') ?? field?.querySelector('input'))?.focus();
  }

  /** The value of each answered field, or `undefined` after leading the reader to the first problem. */
  private check(fields: readonly InputField[], draft: Draft) {
    const readings = fields.map((field, index) => {
      const entry = draft.entries.for(keyOf(field));
      entry.partial = (this.find(`#field-${index}`) as HTMLInputElement | null)?.validity.valid === false;
      return readField(field, entry, this.localizer);
    });
    draft.checked = true;
    this.host.requestUpdate();
    const firstProblem = readings.findIndex(({ problem }) => problem);
    if (firstProblem >= 0) return void this.focusField(firstProblem);
    return Object.fromEntries(
      readings.flatMap(({ value }, index) => (value === undefined ? [] : [[fields[index]!.name, value] as const])),
    );
  }

  private async submit(request: InputRequestPart, draft: Draft, commands: Commands): Promise<void> {
    const values = this.check(fieldsOf(request), draft);
    if (!values) return;
    const { asked } = draft;
    const answer = { requestId: request.requestId, revision: request.revision, values };
    if (!emit(this.host, 'ghost-answer', { ...answer, threadId: commands?.identity.threadId })) return;
    Object.assign(draft, { sent: true, failure: undefined });
    try {
      await commands?.inputRequests?.respond(answer);
    } catch (error) {
      const failure = reportFailure(this.host, this.localizer, error);
      if (draft.asked === asked) Object.assign(draft, { sent: false, failure });
      redraw(draft);
    }
  }

  private renderFields(fields: readonly InputField[], draft: Draft) {
    const { localizer } = this;
    return repeat(fields, keyOf, (field, index) => {
      const entry = draft.entries.for(keyOf(field));
      return renderField({
        id: `field-${index}`,
        field,
        entry,
        localizer,
        alone: fields.length === 1,
        locked: !!draft.sent,
        problem: draft.checked ? readField(field, entry, localizer).problem : undefined,
        change: (change) => {
          if (!draft.sent) Object.assign(entry, { partial: false }, change);
          this.host.requestUpdate();
        },
      });
    });
  }

  private renderForm(request: InputRequestPart, draft: Draft, commands: Commands) {
    const { localizer } = this;
    const off = commands && whyUnavailable(commands.capabilities.clarification, localizer);
    const note = draft.sent ? localizer.text('sending') : off;
    const handleSubmit = (event: Event) => {
      event.preventDefault();
      if (!draft.sent && off === undefined) void this.submit(request, draft, commands);
    };
    const failure = draft.failure
      ? notice({ text: localizer.text('commandFailed', { cause: draft.failure }), alert: true })
      : nothing;
    // The group is not a named form, so that a thread with several questions does not fill up with landmarks.
    return html`<form part="input-request" novalidate @submit=${handleSubmit}><div class="fields" role="group" aria-labelledby="prompt"><div class="heading">${icon(QUESTION)}<span id="prompt" class="prompt" dir="auto">${request.prompt}</span></div>${this.renderFields(fieldsOf(request), draft)}${failure}<div class="buttons"><small role="status">${note}</small><button part="submit" class="button primary" aria-disabled=${note === undefined ? nothing : 'true'}>${localizer.text('submit')}</button></div></div></form>`;
  }

  private renderValue(value: unknown, field: InputField | undefined) {
    const items = [value].flat().map((item) => formatValue(item, this.localizer, field));
    return new Intl.ListFormat(this.localizer.lang)
      .formatToParts(items)
      .map((part) => (part.type === 'element' ? html`<bdi>${part.value}</bdi>` : part.value));
  }

  private renderReceipt(request: InputRequestPart) {
    const { localizer } = this;
    const answered = request.state === 'answered';
    const fields = fieldsOf(request);
    const values = answered ? Object.entries(request.values ?? {}) : [];
    const rows = values.map(([name, value]) => {
      const field = fields.find((field) => field.name === name);
      const label = field?.label || (fields.length > 1 || values.length > 1 ? name : '');
      return html`<dt class=${label ? nothing : 'unseen'}><bdi>${label || localizer.text('answer')}</bdi></dt><dd>${this.renderValue(value, field)}</dd>`;
    });
    return html`<div part="receipt" class="receipt" tabindex="-1"><div class="heading">${icon(answered ? DONE : DASH)}<span class="words"><bdi class="prompt">${request.prompt}</bdi> <span class="outcome">${localizer.text(answered ? 'answered' : 'notAnswered')}</span></span></div>${rows.length ? html`<dl>${rows}</dl>` : nothing}</div>`;
  }

  render(request: InputRequestPart, memory: RequestMemory, commands: Commands) {
    const draft = draftFor(request, memory, commands);
    drawsFrom(draft, this.host);
    return request.state === 'pending' ? this.renderForm(request, draft, commands) : this.renderReceipt(request);
  }
}
