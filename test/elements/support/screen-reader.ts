import { Virtual } from '@guidepup/virtual-screen-reader/browser.js';
import { all, until } from './dom.js';

const OBSERVED = { attributes: true, characterData: true, childList: true, subtree: true };

/** The element that a change is about. A change to the children of a shadow root has none. */
const elementOf = ({ target }) => (target instanceof Element ? target : target.parentElement);

export const isRendered = (element) => !!element?.checkVisibility({ visibilityProperty: true });

/**
 * The virtual screen reader watches the DOM, where a real one is told by the browser. This observer, which it takes
 * through its `window` option, tells it what a browser would: it looks into shadow roots, leaves out what is not
 * rendered, and reports an alert when it appears. Any other live region speaks only when it changes.
 */
class PageObserver {
  private observer: MutationObserver;

  constructor(report) {
    this.observer = new MutationObserver((changes) => {
      const added = changes.flatMap(({ addedNodes }) => [...addedNodes]).filter((node) => node instanceof Element);
      added.forEach((element) => this.observeShadowRoots(element));
      const alerts = new Set(added.flatMap((node) => (node.role === 'alert' ? node : all(node, '[role="alert"]'))));
      const appearances = [...alerts].map((target) => ({ type: 'childList', target, addedNodes: [] }));
      report([...changes, ...appearances].filter((change) => isRendered(elementOf(change))));
    });
  }

  observe(container) {
    this.observer.observe(container, OBSERVED);
    this.observeShadowRoots(container);
  }

  disconnect() {
    this.observer.disconnect();
  }

  private observeShadowRoots(element) {
    for (const { shadowRoot } of [element, ...all(element, '*')])
      if (shadowRoot) this.observer.observe(shadowRoot, OBSERVED);
  }
}

/** Starts a virtual screen reader on the page. */
export async function startScreenReader() {
  const reader = new Virtual();
  await reader.start({ container: document.body, window: { MutationObserver: PageObserver } });
  await reader.clearSpokenPhraseLog();

  /** What the live regions have said. One change can touch a region several times, which a browser reports once. */
  async function announcements() {
    const phrases = (await reader.spokenPhraseLog()).filter((phrase) => /^(polite|assertive): \S/.test(phrase));
    return phrases.filter((phrase, index) => phrase !== phrases[index - 1]);
  }

  return {
    /** Waits until these words are said, and gives all that was announced since the last call. */
    async hear(words) {
      const isSaid = async () => (await announcements()).some((phrase) => phrase.includes(words));
      // If the wait fails, the caller's assertion shows what was said instead.
      await until(isSaid).catch(() => {});
      const heard = await announcements();
      await reader.clearSpokenPhraseLog();
      return heard;
    },
    stop: () => reader.stop(),
  };
}
