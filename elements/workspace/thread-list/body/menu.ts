import { html } from 'lit';
import { icon } from '../../../shared/theme/icons.js';

export interface MenuItem {
  readonly name: string;
  readonly label: string;
  readonly icon: string;
  readonly run: () => void;
}

export interface MenuOptions {
  readonly label: string;
  readonly items: readonly MenuItem[];
  /** `returnFocus` is `false` when the reader has clicked elsewhere. */
  readonly onClose: (returnFocus: boolean) => void;
}

/** The least distance between a menu and its button or the window's edge, in pixels. */
const GAP = 4;

/** Shows a menu that has just been drawn: under its button where it fits, and otherwise above. */
export function showMenu(menu: HTMLElement, opener: HTMLElement): void {
  menu.showPopover();
  const { offsetWidth: width, offsetHeight: height } = menu;
  const { left, right, top, bottom } = opener.getBoundingClientRect();
  const wanted = opener.matches(':dir(rtl)') ? right - width : left;
  menu.style.left = `${Math.max(GAP, Math.min(wanted, document.documentElement.clientWidth - width - GAP))}px`;
  menu.style.top = `${bottom + height + 2 * GAP <= innerHeight ? bottom + GAP : Math.max(GAP, top - height - GAP)}px`;
  menu.querySelector('button')!.focus({ preventScroll: true });
}

function handleKey(event: KeyboardEvent, onClose: MenuOptions['onClose']): void {
  const items = [...(event.currentTarget as Element).querySelectorAll('button')];
  const index = items.indexOf(event.target as HTMLButtonElement);
  const targets: Partial<Record<string, number>> = { ArrowDown: index + 1, ArrowUp: index - 1, Home: 0, End: -1 };
  const target = targets[event.key];
  if (target !== undefined) items.at(target % items.length)!.focus();
  else if (event.key === 'Escape' || event.key === 'Tab') onClose(true);
  else return;
  event.preventDefault();
}

/** The menu of one row. */
export function renderMenu({ label, items, onClose }: MenuOptions) {
  const renderItem = (item: MenuItem) => {
    const choose = () => {
      onClose(true);
      item.run();
    };
    return html`
      <button
        type="button"
        role="menuitem"
        tabindex="-1"
        class=${item.name === 'delete' ? 'delete' : ''}
        @click=${choose}
      >
        ${icon(item.icon)}${item.label}
      </button>
    `;
  };
  return html`
    <div
      id="menu"
      part="item-menu"
      role="menu"
      aria-label=${label}
      popover
      data-takes-escape
      @keydown=${(event: KeyboardEvent) => handleKey(event, onClose)}
      @beforetoggle=${(event: ToggleEvent) => event.newState === 'closed' && onClose(false)}
    >
      ${items.map(renderItem)}
    </div>
  `;
}
