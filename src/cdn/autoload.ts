// A plain page has no imports, so the tags that few pages use are fetched when one is added to the document.
import { lazy, type Lazy } from '../../elements/shared/lazy/lazy.js';

const TAGS: Readonly<Record<string, Lazy<unknown>>> = {
  'ghost-diff': lazy(() => import('../../elements/parts/diff/define.js'), 'GhostDiff'),
  'ghost-panel': lazy(() => import('../../elements/workspace/panel/define.js'), 'GhostPanel'),
  'ghost-select': lazy(() => import('../../elements/controls/select/define.js'), 'GhostSelect'),
  'ghost-switch': lazy(() => import('../../elements/controls/switch/define.js'), 'GhostSwitch'),
  'ghost-terminal': lazy(() => import('../../elements/parts/terminal/define.js'), 'GhostTerminal'),
  'ghost-usage': lazy(() => import('../../elements/parts/usage/define.js'), 'GhostUsage'),
};

/** Fetches the code of the Ghost tags in `root`. The document is watched, so call it only for a shadow root of your own. */
export async function loadElements(root: ParentNode): Promise<void> {
  const found = [root, ...root.querySelectorAll(':not(:defined)')].filter((node) => node instanceof Element);
  await Promise.all(
    found.flatMap(({ localName }) => (localName.startsWith('ghost-') && TAGS[localName]?.load()) || []),
  );
}

export function watchDocument(): void {
  void loadElements(document);
  new MutationObserver((records) => {
    const added = records.flatMap(({ addedNodes }) => [...addedNodes]);
    for (const node of added) if (node instanceof Element) void loadElements(node);
  }).observe(document, { childList: true, subtree: true });
}
