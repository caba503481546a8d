// Deciding several requests at once. The cards that one view draws from one store find each other here.

import { html, nothing, type ReactiveController } from 'lit';
import { shareList } from '../../../../runtime/adapter/share.js';
import type { GhostElement } from '../../../shared/base/ghost-element.js';
import { closestComposed, hostOf } from '../../../shared/base/tree.js';
import { ClickGuard } from '../../request/click-guard.js';

/** What a card that can be decided now has drawn. It is the same object for as long as the reader sees the same. */
export interface Offer {
  readonly isReadable: boolean;
  readonly decide: (approved: boolean) => void;
}

type Offers = Map<GhostElement, Offer>;

/** Outermost first, because what a renderer draws is in the light DOM of the outermost one. */
const VIEWS = ['ghost-app', 'ghost-launcher', 'ghost-chat', 'ghost-thread'];

const offersByStore = new WeakMap<object, WeakMap<object, Offers>>();

/** The offers of the cards beside this one. A page may draw the same thread twice, and each drawing has its own. */
function offersAround(card: Element, store: object): Offers {
  const view = VIEWS.map((tag) => closestComposed(card, tag)).find(Boolean) ?? store;
  if (!offersByStore.has(store)) offersByStore.set(store, new WeakMap());
  const byView = offersByStore.get(store)!;
  if (!byView.has(view)) byView.set(view, new Map());
  return byView.get(view)!;
}

/** The element and the hosts of the shadow roots around it, outermost first. */
function hostsOf(element: Element): Element[] {
  const host = hostOf(element);
  return host ? [...hostsOf(host), element] : [element];
}

function isBefore(a: Element, b: Element): boolean {
  const [aHosts, bHosts] = [hostsOf(a), hostsOf(b)];
  const level = aHosts.findIndex((host, index) => host !== bHosts[index]);
  const [first, second] = [aHosts[level], bHosts[level]];
  return !!first && !!second && !!(first.compareDocumentPosition(second) & Node.DOCUMENT_POSITION_FOLLOWING);
}

function inOrder(offers: Offers): Offer[] {
  return [...offers].sort(([a], [b]) => (isBefore(a, b) ? -1 : 1)).map(([, offer]) => offer);
}

/** Gives the last of several waiting cards the buttons that decide them all. */
export class DecideTogether implements ReactiveController {
  private readonly guard: ClickGuard;
  private offers?: Offers;
  /** The offers that the buttons stand for. A request that comes after they were drawn is not among them. */
  private drawn: readonly Offer[] = [];

  constructor(private readonly host: GhostElement) {
    this.guard = new ClickGuard(host);
    host.addController(this);
  }

  hostDisconnected(): void {
    this.offer(undefined, undefined);
  }

  /** Call it in each update, with no offer while the card cannot be decided. */
  offer(store: object | undefined, offer: Offer | undefined): void {
    const { host, offers: before } = this;
    const offers = store && offer && host.isConnected ? offersAround(host, store) : undefined;
    if (offers === before && offers?.get(host) === (offers && offer)) return;
    before?.delete(host);
    this.offers = offers?.set(host, offer!);
    for (const card of [...(before?.keys() ?? []), ...(offers?.keys() ?? [])]) card.requestUpdate();
  }

  private get isLast(): boolean {
    return ![...(this.offers?.keys() ?? [])].some((card) => isBefore(this.host, card));
  }

  render() {
    const { guard, host, offers } = this;
    const all = offers && offers.size > 1 && this.isLast ? inOrder(offers) : [];
    if (all.length && shareList(this.drawn, all) !== this.drawn) guard.reset();
    this.drawn = all;
    if (!all.length) return nothing;
    const isReadable = all.every((offer) => offer.isReadable);

    function renderButton(approved: boolean) {
      const isBlocked = approved && !isReadable;
      const handleClick = (click: MouseEvent) => {
        if (!isBlocked && guard.accepts(click)) for (const offer of all) offer.decide(approved);
      };
      return html`
        <button
          type="button"
          part=${approved ? 'approve-all' : 'deny-all'}
          class="button ${isBlocked ? '' : 'live'}"
          aria-disabled=${isBlocked || !guard.settled ? 'true' : nothing}
          aria-describedby=${isBlocked ? 'together' : nothing}
          @click=${handleClick}
        >
          ${host.localizer.text(approved ? 'approveAll' : 'denyAll', { count: all.length })}
        </button>
      `;
    }

    return html`
      <div class="buttons together" @pointerover=${guard.track} @pointermove=${guard.track}>
        ${isReadable ? nothing : html`<span id="together" class="note">${host.localizer.text('showEachToApprove')}</span>`}
        ${renderButton(false)} ${renderButton(true)}
      </div>
    `;
  }
}
