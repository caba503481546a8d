import { nothing, type ReactiveController } from 'lit';
import { LazyController } from '../../shared/lazy/lazy-controller.js';
import { lazy } from '../../shared/lazy/lazy.js';
import type { AidContext } from '../aids/context.js';
import type { QuoteButton } from './button.js';

const lazyButton = lazy(() => import('./button.js'), 'QuoteButton');

/** How long a selection rests before it is read. Keys and a touch screen's handles tell of no end. */
const REST_MS = 150;

/** The offers of the composers that are in the page. */
const offers = new Set<QuoteOffer>();
let isPointerDown = false;
let timer: ReturnType<typeof setTimeout> | undefined;

function hasSelection(): boolean {
  let focused = document.activeElement;
  while (focused?.shadowRoot?.activeElement) focused = focused.shadowRoot.activeElement;
  if (focused?.matches('input, textarea')) return false;
  // Firefox calls a selection that spans shadow roots a caret.
  const selection = getSelection();
  return selection?.type === 'Range' || selection?.getComposedRanges?.()[0]?.collapsed === false;
}

async function readSelection(): Promise<void> {
  if (isPointerDown) return;
  if (!lazyButton.value && hasSelection()) await lazyButton.load();
  const module = lazyButton.value;
  if (!module) return;
  const passage = hasSelection() ? module.selectedPassage() : undefined;
  const contexts = [...offers].map(({ context }) => context);
  const taker = passage && module.composerFor(passage, contexts);
  for (const offer of offers) offer.show(offer.context === taker ? passage : undefined);
}

function readSoon(delay = REST_MS): void {
  clearTimeout(timer);
  timer = setTimeout(() => void readSelection(), delay);
}

function handleChange({ type }: Event): void {
  if (type !== 'selectionchange') isPointerDown = type === 'mousedown';
  readSoon(type === 'mouseup' ? 0 : REST_MS);
}

const EVENTS = ['selectionchange', 'mousedown', 'mouseup', 'dragend', 'contextmenu', 'keyup'];

/** Offers to ask about the text that is selected in a reply. Its button is fetched for the page's first selection. */
export class QuoteOffer implements ReactiveController {
  private readonly module;
  private button?: QuoteButton;

  constructor(readonly context: AidContext) {
    this.module = new LazyController(context.host, lazyButton, ({ styles }) => styles);
    context.host.addController(this);
  }

  hostConnected(): void {
    offers.add(this);
    for (const type of EVENTS) document.addEventListener(type, handleChange, true);
    // The reader may have selected something while this code was on its way.
    readSoon();
  }

  hostDisconnected(): void {
    offers.delete(this);
    if (!offers.size) for (const type of EVENTS) document.removeEventListener(type, handleChange, true);
  }

  show(passage: Parameters<QuoteButton['show']>[0]): void {
    if (passage) this.button ??= new (this.module.use()!.QuoteButton)(this.context);
    this.button?.show(passage);
  }

  render(): unknown {
    return this.button?.render() ?? nothing;
  }
}
