import { nothing, type ReactiveController } from 'lit';
import { keyed } from 'lit/directives/keyed.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { EDIT } from '../../../shared/theme/icons.js';
import type { ListCommands } from './commands.js';
import { renderConfirmation } from './confirm.js';
import type { Cursor } from './cursor.js';
import type { Row } from './drafts.js';
import { EXPORT, PIN, TRASH } from './icons.js';
import { renderMenu, showMenu, type MenuItem } from './menu.js';
import { renderRenameBox } from './row.js';
import type { ListSource } from './source.js';

/** What the reader has open for one row. `title` is what is in the box of a rename. */
interface Step {
  readonly kind: 'menu' | 'rename' | 'delete';
  readonly id: string;
  title: string;
}

/** The steps between a row and its commands: its menu, the box for a new title, and the question before a deletion. */
export class RowActions implements ReactiveController {
  private step?: Step;

  constructor(
    private readonly host: GhostElement,
    private readonly source: ListSource,
    private readonly cursor: Cursor,
    private readonly commands: ListCommands,
  ) {
    host.addController(this);
  }

  /** Whether a step of this kind is open, for `row` or else for any. */
  isOpen(kind: Step['kind'], row?: Row): boolean {
    return this.step?.kind === kind && (!row || row.id === this.step.id);
  }

  /** The commands that are on offer for a row. */
  itemsOf(row: Row): MenuItem[] {
    const { localizer } = this.host;
    const { commands } = this;
    const pinLabel = localizer.text(row.pinned ? 'unpin' : 'pin');
    const items = [
      { name: 'rename', label: localizer.text('rename'), icon: EDIT, run: () => this.open('rename', row) },
      { name: 'pin', label: pinLabel, icon: PIN, run: () => commands.togglePin(row) },
      { name: 'export', label: localizer.text('exportThread'), icon: EXPORT, run: () => commands.export(row) },
      { name: 'delete', label: localizer.text('delete'), icon: TRASH, run: () => this.open('delete', row) },
    ] as const;
    return row.isUnstarted ? [] : items.filter(({ name }) => this.source.offers(name));
  }

  toggleMenu(row: Row): void {
    if (this.isOpen('menu', row)) this.close(false);
    else this.open('menu', row);
  }

  /** A menu does not move with its row. */
  closeMenu(): void {
    if (this.isOpen('menu')) this.close(true);
  }

  hostUpdate(): void {
    if (!this.row) this.step = undefined;
  }

  hostUpdated(): void {
    if (!this.host.isConnected) return;
    const { renderRoot } = this.host;
    const menu = renderRoot.querySelector<HTMLElement>('#menu:not(:popover-open)');
    if (menu) showMenu(menu, renderRoot.querySelector('[aria-expanded="true"]')!);
    renderRoot.querySelector<HTMLDialogElement>('dialog:not([open])')?.showModal();
  }

  renderRename(row: Row) {
    const step = this.step!;
    const onBlur = () => {
      // Neither a row that the host has moved nor a switch to another window ends the edit.
      const hasLeft = !this.cursor.hadFocus && !this.host.shadowRoot!.activeElement?.matches('input.rename');
      if (hasLeft && step === this.step) void this.saveTitle(row, step);
    };
    const saveOrReopen = async () => {
      // What was typed comes back, to be tried again.
      if (!(await this.saveTitle(row, step)) && !this.step) this.open('rename', row, step.title);
    };
    const onEnter = () => void saveOrReopen();
    const onEscape = () => this.close(false);
    return renderRenameBox({ edit: step, localizer: this.host.localizer, onEnter, onEscape, onBlur });
  }

  /** The menu or the question, if one is open. */
  renderPopup(): unknown {
    const { row, step } = this;
    if (!row || step!.kind === 'rename') return nothing;
    const title = this.source.titleOf(row);
    const onClose = (returnFocus = true) => void (step === this.step && this.close(returnFocus));
    if (step!.kind === 'menu') return keyed(step, renderMenu({ label: title, items: this.itemsOf(row), onClose }));
    const onConfirm = () => {
      onClose();
      this.commands.remove(row);
    };
    const serverKeepsCopy = !!this.source.set?.getSnapshot().supports.serverKeepsRemoved;
    return renderConfirmation({
      title,
      serverKeepsCopy,
      localizer: this.host.localizer,
      onClose: () => onClose(),
      onConfirm,
    });
  }

  private get row(): Row | undefined {
    return this.source.rows[this.cursor.indexOf(this.step?.id)];
  }

  private open(kind: Step['kind'], row: Row, title = row.title ?? ''): void {
    const index = this.cursor.indexOf(row.id);
    if (index < 0) return;
    this.step = { kind, id: row.id, title };
    if (kind === 'rename') this.cursor.focus(index);
    else this.cursor.moveTo(index);
    this.host.requestUpdate();
  }

  private close(returnFocus: boolean): void {
    this.step = undefined;
    if (returnFocus) this.cursor.focus();
    this.host.requestUpdate();
  }

  /** Resolves with `false` if the new title could not be stored. */
  private async saveTitle(row: Row, step: Step): Promise<boolean> {
    const title = step.title.trim();
    this.close(false);
    return !title || title === row.title || this.commands.rename(row, title);
  }
}
