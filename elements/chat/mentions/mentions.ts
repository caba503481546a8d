import type { ReactiveController } from 'lit';
import { mentionStyles } from '../../shared/templates/marked-text.js';
import type { AidContext } from '../aids/context.js';
import type { Draft } from '../composer/drafts.js';
import { afterEdit } from './edits.js';
import { MentionField } from './field.js';
import { menuStyles } from './menu-view.js';
import { TriggerMenu } from './menu.js';

export const styles = [mentionStyles, menuStyles];

/** A composer's mentions and commands: the marks in its draft, and the menu that adds to it. */
export class Mentions implements ReactiveController {
  readonly menu: TriggerMenu;

  private readonly field: MentionField;
  private shownDraft?: Draft;

  constructor(private readonly context: AidContext) {
    this.field = new MentionField(context.input, (value) => {
      Object.assign(context.draft(), value);
      context.host.requestUpdate();
    });
    context.host.addController(this);
    this.menu = new TriggerMenu(context, this.field);
  }

  /** A script that sets the composer's `value` knows nothing of mentions. Those outside what it changed are kept. */
  hostUpdate(): void {
    const draft = this.context.draft();
    const { value } = this.field;
    if (draft === this.shownDraft && draft.mentions === value.mentions && draft.text !== value.text)
      draft.mentions = afterEdit(value, draft.text);
  }

  hostUpdated(): void {
    this.shownDraft = this.context.draft();
    this.field.show(this.shownDraft.mentions);
  }
}
