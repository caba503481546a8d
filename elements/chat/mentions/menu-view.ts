import { css, html, nothing } from 'lit';
import { background, border, danger, hover, muted, radius, text } from '../../shared/theme/tokens.js';
import type { TriggerItem } from './triggers.js';

export const LIST_ID = 'menu';
export const optionId = (index: number) => `option-${index}`;

/** The space between the menu and the composer, and between the menu and the edge of the screen. */
const GAP = 8;
const TALLEST = 320;
/** Bringing the first row into view can leave the list this far from its top. */
const NEAR_TOP = 8;

export interface MenuView {
  readonly label: string;
  readonly items: readonly TriggerItem[];
  /** How many items the menu has, drawn or not. */
  readonly size: number;
  readonly active: number;
  /** Stands before each label. */
  readonly prefix: string;
  /** A line under the items. */
  readonly note?: string;
  readonly hasFailed: boolean;
  readonly isLoading: boolean;
  readonly onPoint: (index: number) => void;
  readonly onScroll: () => void;
  readonly onPick: (item: TriggerItem) => void;
}

function renderOption(item: TriggerItem, index: number, { size, active, prefix, onPoint, onPick }: MenuView) {
  // A list that scrolls or changes under a resting pointer must not take the choice from the keyboard.
  const handleMove = (move: PointerEvent) => (move.movementX || move.movementY) && onPoint(index);
  return html`
    <div
      part="option"
      role="option"
      id=${optionId(index)}
      aria-posinset=${index + 1}
      aria-setsize=${size}
      aria-selected=${index === active ? 'true' : 'false'}
      @pointermove=${handleMove}
      @click=${() => onPick(item)}
    >
      <bdi class="label">${item.label.startsWith(prefix) ? '' : prefix}${item.label}</bdi>
      ${item.description ? html`<bdi class="description">${item.description}</bdi>` : nothing}
    </div>
  `;
}

/** The menu is in the top layer, where no box around the composer can clip it. A press in it leaves focus in the text. */
export function renderMenu(view: MenuView) {
  const { label, items, note, hasFailed, isLoading, onScroll } = view;
  return html`
    <div part="menu" class="menu" popover="manual" @mousedown=${(press: Event) => press.preventDefault()}>
      <div
        role="listbox"
        id=${LIST_ID}
        tabindex="-1"
        aria-label=${label}
        aria-busy=${isLoading ? 'true' : nothing}
        ?hidden=${!items.length}
        @scroll=${({ target }: Event) => (target as Element).scrollTop > NEAR_TOP && onScroll()}
      >
        ${items.map((item, index) => renderOption(item, index, view))}
      </div>
      ${note ? html`<p class=${hasFailed ? 'failed' : ''}><bdi>${note}</bdi></p>` : nothing}
    </div>
  `;
}

/** Opens the menu above the composer's card, or below it where there is too little room above and more below. */
export function placeMenu(menu: HTMLElement, card: Element): void {
  const { top, bottom, left, width } = card.getBoundingClientRect();
  const { offsetTop = 0, height = innerHeight } = visualViewport ?? {};
  const [above, below] = [top - offsetTop, offsetTop + height - bottom].map((room) => room - 2 * GAP) as [
    number,
    number,
  ];
  const isAbove = above >= Math.min(below, TALLEST);
  Object.assign(menu.style, {
    top: `${isAbove ? top - GAP : bottom + GAP}px`,
    left: `${left}px`,
    width: `${width}px`,
    maxHeight: `${Math.min(TALLEST, isAbove ? above : below)}px`,
    translate: isAbove ? '0 -100%' : '',
  });
  if (!menu.matches(':popover-open')) menu.showPopover();
}

export const menuStyles = css`
  .menu {
    inset: auto;
    flex-direction: column;
    margin: 0;
    padding: 0;
    overflow: hidden;
    border: 1px solid ${border};
    border-radius: calc(${radius} * 1.33);
    background: light-dark(${background}, color-mix(in srgb, ${text} 9%, ${background}));
    box-shadow: 0 6px 24px rgb(0 0 0 / 12%);
    color: ${text};
    font-size: 0.9375em;
    line-height: 1.4;
  }
  .menu:popover-open {
    display: flex;
  }
  .menu [role='listbox'] {
    padding: 6px;
    overflow: hidden auto;
    overscroll-behavior: contain;
    scroll-padding: 6px;
    scrollbar-width: thin;
  }
  .menu [role='option'] {
    display: flex;
    align-items: baseline;
    gap: 10px;
    padding: 8px 12px;
    border-radius: calc(${radius} * 0.83);
    cursor: pointer;
  }
  .menu [aria-selected='true'] {
    background: ${hover};
  }
  /* The end of a long path is what tells it from the others, so a label wraps. */
  .menu .label {
    overflow-wrap: anywhere;
  }
  .menu .description {
    flex: 1 1 0;
    min-width: 0;
    overflow: hidden;
    max-width: max-content;
    text-overflow: ellipsis;
    white-space: nowrap;
    color: ${muted};
    font-size: 0.875em;
  }
  .menu p {
    margin: 0;
    padding: 10px 18px;
    color: ${muted};
    font-size: 0.875em;
  }
  .menu :not([hidden]) + p {
    padding-block: 6px;
    border-top: 1px solid ${border};
  }
  .menu .failed {
    color: ${danger};
  }
  @media (pointer: coarse) {
    .menu [role='option'] {
      padding-block: 12px;
    }
  }
  @media (forced-colors: active) {
    .menu [aria-selected='true'] {
      outline: 2px solid Highlight;
      outline-offset: -2px;
    }
  }
`;
