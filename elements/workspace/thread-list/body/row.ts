import { html, nothing } from 'lit';
import { live } from 'lit/directives/live.js';
import { isComposing } from '../../../shared/base/keys.js';
import type { Localizer } from '../../../shared/i18n/localizer.js';
import { ALERT, EDIT, icon } from '../../../shared/theme/icons.js';
import { SPINNER } from '../../../shared/theme/part-icons.js';
import type { Row } from './drafts.js';
import { renderExcerpt } from './excerpt.js';
import { DOT, MORE } from './icons.js';

const MARKS = {
  running: { path: SPINNER, label: 'threadRunning' },
  waiting: { path: ALERT, label: 'threadWaiting' },
  unread: { path: DOT, label: 'threadUnread' },
  draft: { path: EDIT, label: 'unsentDraft' },
} as const;

export interface RowOptions {
  readonly row: Row;
  readonly index: number;
  readonly title: string;
  /** The search that found the row. */
  readonly query: string;
  readonly isActive: boolean;
  readonly isSelected: boolean;
  /** Left out for a row that has no menu. */
  readonly isMenuOpen?: boolean;
  readonly localizer: Localizer;
  readonly onSelect: () => void;
  readonly onToggleMenu: () => void;
}

/** The open thread's draft is in plain sight, and needs no mark. */
function markOf({ row, isSelected }: RowOptions): keyof typeof MARKS | undefined {
  if (row.activity && Object.hasOwn(MARKS, row.activity)) return row.activity;
  return row.hasDraft && !isSelected ? 'draft' : undefined;
}

function renderMark(mark: keyof typeof MARKS, { index, localizer }: RowOptions) {
  const label = localizer.text(MARKS[mark].label);
  return html`
    <span id="mark-${index}" class="mark ${mark}" role="img" aria-label=${label} title=${label}>
      ${icon(MARKS[mark].path)}
    </span>
  `;
}

/** While the menu is open, `popovertarget` keeps a press on its button from counting as a click elsewhere. */
function renderMenuButton({ index, isActive, isMenuOpen, localizer, onToggleMenu }: RowOptions) {
  const toggle = (click: Event) => {
    click.preventDefault();
    onToggleMenu();
  };
  return html`
    <button
      type="button"
      class="button quiet square"
      tabindex=${isActive ? 0 : -1}
      aria-label=${localizer.text('threadOptions')}
      title=${localizer.text('threadOptions')}
      aria-describedby="title-${index}"
      aria-haspopup="menu"
      aria-expanded=${isMenuOpen ? 'true' : 'false'}
      popovertarget=${isMenuOpen ? 'menu' : nothing}
      @click=${toggle}
    >
      ${icon(MORE)}
    </button>
  `;
}

/** What is in a row that is not being renamed. */
export function renderRowContent(options: RowOptions) {
  const { row, index, title, isActive, isSelected, isMenuOpen, onSelect } = options;
  const mark = markOf(options);
  return html`
    <button
      type="button"
      id="title-${index}"
      class="title"
      tabindex=${isActive ? 0 : -1}
      title=${title}
      aria-current=${isSelected ? 'true' : nothing}
      aria-describedby=${mark ? `mark-${index}` : nothing}
      @click=${onSelect}
    >
      <bdi>${title}</bdi>
      ${row.excerpt ? html`<bdi class="excerpt">${renderExcerpt(String(row.excerpt), options.query)}</bdi>` : nothing}
    </button>
    ${mark ? renderMark(mark, options) : nothing} ${isMenuOpen === undefined ? nothing : renderMenuButton(options)}
  `;
}

export interface RenameOptions {
  /** The box writes what is typed to `title`. */
  readonly edit: { title: string };
  readonly localizer: Localizer;
  readonly onEnter: () => void;
  readonly onEscape: () => void;
  readonly onBlur: () => void;
}

export function renderRenameBox({ edit, localizer, onEnter, onEscape, onBlur }: RenameOptions) {
  const handleKey = (event: KeyboardEvent) => {
    if (isComposing(event) || (event.key !== 'Enter' && event.key !== 'Escape')) return;
    event.preventDefault();
    if (event.key === 'Enter') onEnter();
    else onEscape();
  };
  return html`
    <input
      class="rename"
      data-takes-escape
      dir="auto"
      aria-label=${localizer.text('rename')}
      .value=${live(edit.title)}
      @input=${(event: Event) => (edit.title = (event.target as HTMLInputElement).value)}
      @keydown=${handleKey}
      @blur=${onBlur}
    />
  `;
}
