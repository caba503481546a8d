import { mentionsOf } from '../../../runtime/mentions.js';
import { isComposing } from '../../shared/base/keys.js';
import type { MarkedText } from '../../shared/templates/marked-text.js';
import type { AidContext } from '../aids/context.js';
import type { Draft } from '../composer/drafts.js';
import { readableText } from '../message/text.js';

const EMPTY: MarkedText = { text: '', mentions: [] };

/** A walk through a thread's prompts, newest first. */
interface Walk {
  readonly draft: Draft;
  readonly prompts: readonly MarkedText[];
  readonly index: number;
  /** The text as the text area has it, which may have other line ends than the prompt. */
  readonly shown: string;
}

/** The up arrow in an empty box brings back the thread's earlier prompts, and the down arrow leads back to the empty box. */
export class Recall {
  private walk?: Walk;

  constructor(private readonly context: AidContext) {
    context.input.addEventListener('input', () => (this.walk = undefined));
  }

  private readPrompts(): MarkedText[] {
    const messages = this.context.store()?.getSnapshot().messages ?? [];
    return messages
      .filter((message) => message?.actor === 'user')
      .map((message) => ({ text: readableText(message), mentions: mentionsOf(message, '\n\n') }))
      .filter(({ text }, index, all) => text.trim() && text !== all[index + 1]?.text)
      .reverse();
  }

  /** Once the user has changed a recalled prompt, or put the caret inside it, the arrows move the caret as ever. */
  private get currentWalk(): Walk | undefined {
    const { walk } = this;
    const { value, selectionStart, selectionEnd } = this.context.input;
    const isAtEdge = selectionStart === value.length || selectionEnd === 0;
    return walk?.draft === this.context.draft() && walk.shown === value && isAtEdge ? walk : undefined;
  }

  /** Returns `true` if the key has recalled something. */
  handleKeydown(event: KeyboardEvent): boolean {
    const step = { ArrowUp: 1, ArrowDown: -1 }[event.key];
    if (!step || event.shiftKey || event.altKey || event.ctrlKey || event.metaKey || isComposing(event)) return false;
    const { input } = this.context;
    const from = input.value ? this.currentWalk : step > 0 && { prompts: this.readPrompts(), index: -1 };
    if (!from || from.index + step >= from.prompts.length) return false;
    event.preventDefault();
    const index = from.index + step;
    const { text, mentions } = from.prompts[index] ?? EMPTY;
    const draft = this.context.draft();
    input.value = text;
    this.walk = { draft, prompts: from.prompts, index, shown: input.value };
    Object.assign(draft, { text: input.value, mentions });
    draft.set({});
    return true;
  }
}
