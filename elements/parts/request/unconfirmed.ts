import { html, nothing } from 'lit';
import type { RequestReference } from '../../../runtime/model/commands.js';
import type { ChatMessage } from '../../../runtime/model/message.js';
import type { InputRequestPart, ToolPart } from '../../../runtime/model/parts.js';
import { findParts, unconfirmedOf, type PartPlace } from '../../../runtime/transcript.js';
import { shownFields } from '../../chat/composer/find-composer.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import type { CommandController, CommandState } from '../../shared/controllers/commands.js';
import { ChatRuntimeController, type CommandSlice } from '../../shared/controllers/runtime-controller.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import type { GhostStrings } from '../../shared/i18n/strings.js';
import { button } from '../../shared/templates/button.js';
import { failureNotice } from '../../shared/templates/notice.js';
import { icon } from '../../shared/theme/icons.js';
import { CLOCK } from '../../shared/theme/part-icons.js';
import { revealName } from '../value/reveal.js';
import { ClickGuard } from './click-guard.js';
import { findPlace } from './place.js';

type Request = ToolPart | InputRequestPart;

export interface UnconfirmedOptions {
  readonly request: () => Request;
  /** Where the request is. That is looked up when this names no message. */
  readonly place: () => Partial<PartPlace> | undefined;
  readonly runtime: ChatRuntimeController<CommandSlice>;
  readonly commands: CommandController;
  readonly state: () => ViewState<CommandState>;
}

const isApproval = (request: Request) => request.type === 'tool' && !!request.approval?.unconfirmed?.approved;

function isRepeatable(request: Request): boolean {
  const progress = unconfirmedOf(request);
  return progress?.stage === 'unknown' && !!progress.repeatable && !progress.alreadyDecided;
}

/** A repeat sends every repeatable response of the thread together. */
function repeatableIn(messages: readonly ChatMessage[]): Request[] {
  return findParts<Request>(messages, (part) => isRepeatable(part as Request)).map(({ part }) => part);
}

function explanationOf(request: Request): (keyof GhostStrings)[] {
  if (!unconfirmedOf(request)?.alreadyDecided) return [isApproval(request) ? 'unknownApproval' : 'unknownResponse'];
  return request.type === 'tool' ? ['decidedElsewhere', 'unknownApproval'] : ['decidedElsewhere'];
}

/** Draws what a card says and offers while the backend has not confirmed the reader's decision or answer. */
export class UnconfirmedController {
  /** The confirmation is not view state: a reader who leaves it open and comes back should be asked from the start. */
  private isConfirming = false;
  private readonly guard: ClickGuard;
  private readonly repeated: ChatRuntimeController<readonly Request[]>;

  constructor(
    private readonly host: GhostElement,
    private readonly options: UnconfirmedOptions,
  ) {
    this.guard = new ClickGuard(host);
    this.repeated = new ChatRuntimeController(host, ({ messages }) =>
      this.isConfirming ? repeatableIn(messages) : [],
    );
    host.addController(this);
  }

  hostUpdate(): void {
    this.isConfirming &&= this.canRepeat;
  }

  private get canRepeat(): boolean {
    return isRepeatable(this.options.request()) && this.offers('sendAgain');
  }

  /** Without a store, every command is offered as an event. */
  private offers(command: 'takeBack' | 'sendAgain'): boolean {
    const runtime = this.options.runtime.value;
    return !runtime || !!runtime.controller[command];
  }

  /** The fields by which a command names the request's message. */
  locate(request: Request): Pick<PartPlace, 'messageId' | 'path'> {
    const given = this.options.place();
    const { messageId = '', path } = given?.messageId
      ? given
      : findPlace(this.options.runtime.store?.getSnapshot().messages ?? [], request);
    return { messageId, ...(path && { path }) };
  }

  private run(name: 'ghost-take-back' | 'ghost-send-again', request: Request): void {
    const { commands, runtime, state } = this.options;
    const shown = name === 'ghost-send-again' && shownFields(this.host, runtime.value);
    const reference: RequestReference =
      request.type === 'tool'
        ? { ...this.locate(request), requestId: request.approval!.id, toolCallId: request.toolCallId }
        : { ...this.locate(request), requestId: request.requestId };
    void commands.run(name, { ...reference, ...shown }, { state: state() });
  }

  private setConfirming(isConfirming: boolean): void {
    this.isConfirming = isConfirming;
    if (isConfirming) this.guard.reset();
    this.host.requestUpdate();
  }

  /** The last row of a card whose response is held. */
  renderHeld() {
    const { localizer } = this.host;
    const request = this.options.request();
    const said = request.type !== 'tool' ? 'heldAnswer' : isApproval(request) ? 'heldApproval' : 'heldDenial';
    // Undo appears where the reader has just clicked, so the second half of a double click must not reach it.
    const undo = (click: MouseEvent) => click.detail <= 1 && this.run('ghost-take-back', request);
    return html`
      <div part="unconfirmed" class="held">
        ${icon(CLOCK)}
        <span id="held" role="status"><b>${localizer.text(said)}</b> ${localizer.text('heldUntil')}</span>
        ${
          this.offers('takeBack')
            ? html`<button type="button" class="button undo" aria-describedby="held" @click=${undo}>
                ${localizer.text('undo')}
              </button>`
            : nothing
        }
      </div>
    `;
  }

  private renderRepeated(request: Request) {
    const isTool = request.type === 'tool';
    const response = !isTool ? 'answered' : isApproval(request) ? 'toolApproved' : 'toolDenied';
    return html`
      <li>
        <bdi>${isTool ? revealName(request.toolName) : request.prompt}</bdi>
        <span>${this.host.localizer.text(response)}</span>
      </li>
    `;
  }

  private renderConfirmation(request: Request) {
    const { guard } = this;
    const { localizer } = this.host;
    const repeated = this.repeated.value?.length ? this.repeated.value : [request];
    const confirm = (click: MouseEvent) => {
      if (!guard.accepts(click)) return;
      this.setConfirming(false);
      this.run('ghost-send-again', request);
    };
    const handleKeydown = (event: KeyboardEvent) => {
      if (event.key !== 'Escape') return;
      event.preventDefault();
      this.setConfirming(false);
    };
    return html`
      <div
        class="confirmation"
        role="alertdialog"
        aria-labelledby="risk repeated"
        data-takes-escape
        @keydown=${handleKeydown}
      >
        <b id="risk">${localizer.text(repeated.some(isApproval) ? 'repeatMayRunTwice' : 'repeatMayActTwice')}</b>
        <ul id="repeated">
          ${repeated.map((other) => this.renderRepeated(other))}
        </ul>
        <div class="actions" @pointerover=${guard.track} @pointermove=${guard.track}>
          ${button({ label: localizer.text('cancel'), classes: 'cancel', onClick: () => this.setConfirming(false) })}
          ${button({ label: localizer.text('sendAnyway'), classes: 'primary', disabled: !guard.settled, onClick: confirm })}
        </div>
      </div>
    `;
  }

  /** What goes under the receipt of a response whose outcome is unknown. */
  renderUnknown() {
    const { localizer } = this.host;
    const request = this.options.request();
    if (unconfirmedOf(request)?.stage !== 'unknown') return nothing;
    const explanation = explanationOf(request).map((key) => localizer.text(key));
    const sendAgain = button({
      label: localizer.text('sendAgain'),
      classes: 'again',
      onClick: () => this.setConfirming(true),
    });
    return html`
      <div part="unconfirmed" class="unknown">
        <p>${explanation.join(' ')}</p>
        ${this.isConfirming ? this.renderConfirmation(request) : this.canRepeat ? sendAgain : nothing}
        ${failureNotice(this.options.state().value.failure)}
      </div>
    `;
  }
}
