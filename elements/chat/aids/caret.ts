import type { ReactiveController } from 'lit';
import type { Draft } from '../composer/drafts.js';
import type { AidContext } from './context.js';

/** A message that comes back goes ahead of what is being typed. This keeps the caret at its place in that. */
export class CaretKeeper implements ReactiveController {
  private drawn: Draft;
  private selection?: [start: number, end: number];

  constructor(private readonly context: AidContext) {
    this.drawn = context.draft();
    context.host.addController(this);
  }

  hostUpdate(): void {
    const { input } = this.context;
    const { value: typed, selectionStart, selectionEnd } = input;
    const { text } = this.drawn;
    const added = text.length - typed.length;
    const isAhead = added > 0 && text.endsWith(`\n\n${typed}`) && input.matches(':focus');
    this.selection = isAhead ? [selectionStart + added, selectionEnd + added] : undefined;
  }

  hostUpdated(): void {
    const draft = this.context.draft();
    if (this.selection && draft === this.drawn) this.context.input.setSelectionRange(...this.selection);
    this.drawn = draft;
  }
}
