// What a chat with `feedback` loads: the thumbs among a reply's actions, and the box for a comment under them.
import { html, nothing } from 'lit';
import type { MessageRating } from '../../../runtime/threads/model.js';
import { emit, type GhostEvent } from '../../shared/base/events.js';
import type { GhostElement } from '../../shared/base/ghost-element.js';
import { isComposing, isSubmitKey } from '../../shared/base/keys.js';
import type { CommandState } from '../../shared/controllers/commands.js';
import { ThreadsController } from '../../shared/controllers/threads-controller.js';
import type { ViewState } from '../../shared/controllers/view-state.js';
import { feedbackStrings } from '../../shared/i18n/feedback-strings.js';
import { addEnglish } from '../../shared/i18n/registry.js';
import { button } from '../../shared/templates/button.js';
import { textBox } from '../../shared/templates/text-box.js';
import { BUBBLE } from '../../shared/theme/icons.js';
import './define.js';

addEnglish(feedbackStrings);

export interface RatingState extends CommandState {
  /** The reader's rating, where no set of threads keeps it. */
  rating: MessageRating;
  /** What is in the box for a comment, while that is open. */
  comment: string;
}

/** What a message was last drawn with. */
export interface RatedMessage {
  readonly messageId: string;
  readonly threadId?: string;
  readonly state: ViewState<RatingState>;
}

/** Takes the reader's rating of one message. A set of threads keeps it, and without one it lasts as long as the page. */
export class RatingController {
  private readonly link: ThreadsController;

  constructor(
    private readonly host: GhostElement,
    private readonly drawn: () => RatedMessage,
  ) {
    this.link = new ThreadsController(host, { select: ({ open }) => open.ratings.get(drawn().messageId) });
  }

  /** The set that keeps this message's rating. A chat with a store of its own may stand inside another's connection tag. */
  private get keeper() {
    const { threads, snapshot } = this.link;
    const isOpenThread = snapshot?.open.store.getSnapshot().identity.threadId === this.drawn().threadId;
    return isOpenThread && snapshot?.supports.rate ? threads : undefined;
  }

  private get rating(): MessageRating | undefined {
    const { messageId, state } = this.drawn();
    return this.keeper ? this.keeper.getSnapshot().open.ratings.get(messageId) : state.value.rating;
  }

  /** Resolves with whether the rating was kept. */
  private async rate(rating: MessageRating | undefined): Promise<boolean> {
    const { host, keeper } = this;
    const { messageId, threadId, state } = this.drawn();
    // A server may have given the thread another ID than its views know it by.
    const id = keeper?.getSnapshot().open.id;
    if (!emit(host, 'ghost-feedback', { value: null, ...rating, messageId, threadId })) return false;
    try {
      await keeper?.rate(id!, messageId, rating);
      state.set({ rating: keeper ? undefined : rating, failure: undefined });
      return true;
    } catch (error) {
      emit(host, 'ghost-error', { error });
      state.set({ failure: { error, command: 'ghost-feedback' } });
      return false;
    }
  }

  /** A bad reply asks for a comment at once. A good one only offers it. */
  private readonly handleThumb = async (event: GhostEvent<'ghost-feedback'>): Promise<void> => {
    event.stopPropagation();
    const { value } = event.detail;
    const { state } = this.drawn();
    if (!(await this.rate(value ? { value } : undefined))) return;
    if (value === 'down') await this.setComment(state, state.value.comment ?? '');
    else if (!value || !state.value.comment) state.set({ comment: undefined });
  };

  /** Opens the box for a comment, or closes it for `undefined`. */
  private async setComment(state: ViewState<RatingState>, comment: string | undefined): Promise<void> {
    const { host } = this;
    const hadFocus = host.matches(':focus-within');
    state.set({ comment });
    await host.updateComplete;
    const find = (selector: string) => host.renderRoot.querySelector<HTMLElement>(selector);
    if (hadFocus) (find('.comment textarea') ?? find('.comment-button'))?.focus({ preventScroll: true });
    find('.comment')?.scrollIntoView({ block: 'nearest' });
  }

  renderButtons() {
    const { rating } = this;
    const { state } = this.drawn();
    const commentButton = button({
      label: this.host.localizer.text(rating?.comment ? 'editComment' : 'addComment'),
      icon: BUBBLE,
      classes: `quiet comment-button ${rating?.comment ? 'commented' : ''}`,
      onClick: () => void this.setComment(state, state.value.comment ?? rating?.comment ?? ''),
    });
    return html`
      <ghost-feedback
        exportparts="up,down"
        .value=${rating?.value ?? null}
        @ghost-feedback=${this.handleThumb}
      ></ghost-feedback>
      ${rating ? commentButton : nothing}
    `;
  }

  renderComment(): unknown {
    const { rating } = this;
    const { state } = this.drawn();
    const { comment } = state.value;
    const { localizer } = this.host;
    if (!rating || comment === undefined) return nothing;
    const close = () => void this.setComment(state, undefined);
    const send = async () => {
      const text = comment.trim();
      const isSame = text === (rating.comment ?? '');
      if (isSame || (await this.rate({ value: rating.value, ...(text && { comment: text }) }))) close();
    };
    const handleEscape = (event: KeyboardEvent) => {
      if (event.key !== 'Escape' || isComposing(event)) return;
      event.preventDefault();
      event.stopPropagation();
      close();
    };
    const box = textBox({
      label: localizer.text('comment'),
      placeholder: localizer.text('commentPlaceholder'),
      value: comment,
      onInput: (text) => state.set({ comment: text }),
      onKeydown: (event) => {
        if (!isSubmitKey(event)) return;
        event.preventDefault();
        void send();
      },
    });
    return html`
      <div part="editor" class="editor comment" data-takes-escape @keydown=${handleEscape}>
        ${box}
        <div class="buttons">
          ${button({ label: localizer.text('cancel'), onClick: close })}
          ${button({ label: localizer.text('sendComment'), classes: 'primary', onClick: () => void send() })}
        </div>
      </div>
    `;
  }
}
