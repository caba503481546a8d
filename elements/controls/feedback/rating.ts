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
  /** While the box for a comment is open: what is in it, and the thumb that it is about. */
  commenting: Required<MessageRating>;
  /** The message that those two are about. A run keeps its state when a retry gives it another last message. */
  ratedId: string;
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
    const { keeper } = this;
    return keeper ? keeper.getSnapshot().open.ratings.get(this.drawn().messageId) : this.own.rating;
  }

  /** What the view state holds of this message. */
  private get own(): Partial<RatingState> {
    const { messageId, state } = this.drawn();
    return state.value.ratedId === messageId ? state.value : {};
  }

  /** Resolves with whether the rating was kept. `onStart` runs once no listener has vetoed it. */
  private async rate(rating: MessageRating | undefined, onStart?: () => void): Promise<boolean> {
    const { host, keeper } = this;
    const { messageId, threadId, state } = this.drawn();
    // A server may have given the thread another ID than its views know it by.
    const id = keeper?.getSnapshot().open.id;
    if (!emit(host, 'ghost-feedback', { value: null, ...rating, messageId, threadId })) return false;
    if (state.value.ratedId !== messageId) state.set({ ratedId: messageId, rating: undefined, commenting: undefined });
    onStart?.();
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

  /** A bad reply asks for a comment, without waiting for the storage. A good one only offers it. */
  private readonly handleThumb = (event: GhostEvent<'ghost-feedback'>): void => {
    event.stopPropagation();
    const { value } = event.detail;
    const { state } = this.drawn();
    const comment = this.own.commenting?.comment ?? '';
    void this.rate(value ? { value } : undefined, () => {
      if (value === 'down' || (value && comment)) void this.setComment(state, { value, comment });
      else state.set({ commenting: undefined });
    });
  };

  /** Opens the box for a comment, or closes it for `undefined`. */
  private async setComment(state: ViewState<RatingState>, commenting?: RatingState['commenting']): Promise<void> {
    const { host } = this;
    const hadFocus = host.matches(':focus-within');
    state.set({ ratedId: this.drawn().messageId, rating: this.own.rating, commenting });
    await host.updateComplete;
    const find = (selector: string) => host.renderRoot.querySelector<HTMLElement>(selector);
    if (hadFocus)
      (find('.comment textarea') ?? find('.comment-button') ?? host.closest<HTMLElement>('[tabindex]'))?.focus({
        preventScroll: true,
      });
    find('.comment')?.scrollIntoView({ block: 'nearest' });
  }

  renderButtons() {
    const { rating } = this;
    const { state } = this.drawn();
    const commentButton = button({
      label: this.host.localizer.text(rating?.comment ? 'editComment' : 'addComment'),
      icon: BUBBLE,
      classes: `quiet comment-button ${rating?.comment ? 'commented' : ''}`,
      onClick: () => void this.setComment(state, this.own.commenting ?? { comment: '', ...rating! }),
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
    const { commenting } = this.own;
    const { localizer } = this.host;
    if (!commenting) return nothing;
    const { value, comment } = commenting;
    const close = () => void this.setComment(state);
    const send = async () => {
      const text = comment.trim();
      const isSame = value === rating?.value && text === (rating.comment ?? '');
      if (isSame || (await this.rate({ value, ...(text && { comment: text }) }))) close();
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
      onInput: (text) => state.set({ commenting: { value, comment: text } }),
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
