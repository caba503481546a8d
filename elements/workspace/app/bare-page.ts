import type { ReactiveController, ReactiveElement } from 'lit';

/** Whether `element` is all the content of the page's body. */
function isAlone(element: Element): boolean {
  for (let inner = element; inner !== document.body; inner = inner.parentElement) {
    if (!inner.parentElement) return false;
    const isContent = (node: Node) =>
      node instanceof Element ? !node.matches('script, style, template') : node instanceof Text && !!node.data.trim();
    if ([...inner.parentElement.childNodes].some((node) => node !== inner && isContent(node))) return false;
  }
  return true;
}

function browserFont(): string {
  const probe = document.head.appendChild(document.createElement('meta'));
  probe.style.fontFamily = 'initial';
  const { fontFamily } = getComputedStyle(probe);
  probe.remove();
  return fontFamily;
}

/** Whether the page leaves the font, and each box around `element`, as the browser has them. */
function hasBrowserDefaults(element: Element): boolean {
  for (let box = element.parentElement!; box !== document.documentElement; box = box.parentElement!) {
    const { margin, padding } = getComputedStyle(box);
    if (margin !== (box === document.body ? '8px' : '0px') || padding !== '0px') return false;
  }
  return getComputedStyle(element.parentElement!).fontFamily === browserFont();
}

const hasStyles = () =>
  !!document.querySelector('style, link[rel~="stylesheet"], [style]') || document.adoptedStyleSheets.length > 0;

/** Fits an app that is all of its page to the window, where the browser would give it a margin and a serif font. */
export class BarePageController implements ReactiveController {
  private schemeTag?: HTMLMetaElement;

  constructor(
    private readonly host: ReactiveElement,
    private readonly internals: ElementInternals,
  ) {
    host.addController(this);
  }

  hostConnected(): void {
    if (!isAlone(this.host) || !hasBrowserDefaults(this.host)) return;
    this.internals.states.add('bare-page');
    // A page with styles may have colours for one scheme only.
    if (hasStyles()) return;
    // The last such tag is the weakest way to set a scheme, so the page's own tag or CSS wins, also when it comes later.
    this.schemeTag = Object.assign(document.createElement('meta'), { name: 'color-scheme', content: 'light dark' });
    document.head.append(this.schemeTag);
  }

  hostDisconnected(): void {
    this.internals.states.delete('bare-page');
    this.schemeTag?.remove();
  }
}
