import type { CommandSlice } from '../../shared/controllers/runtime-controller.js';
import { hostOf } from '../../shared/base/tree.js';
import type { GhostComposer } from './composer.js';

function* composersIn(root: ParentNode): Generator<GhostComposer> {
  for (const element of root.querySelectorAll('*')) {
    if (element.localName === 'ghost-composer') yield element as GhostComposer;
    else if (element.shadowRoot && element.localName !== 'ghost-thread') yield* composersIn(element.shadowRoot);
  }
}

/** The nearest composer that writes to the thread of `runtime`. */
export function findComposer(from: Element, runtime: CommandSlice | undefined): GhostComposer | undefined {
  if (!runtime) return undefined;
  for (let inner: Element | undefined = from; inner; inner = hostOf(inner)) {
    for (const composer of composersIn(inner.getRootNode() as ParentNode)) {
      // Each store has one `send` for each thread.
      if (composer.controller?.send === runtime.controller.send) return composer;
    }
  }
  return undefined;
}

/** What a retry, an edit or a response adds to its request: the values that the composer's controls show now. */
export function shownFields(from: Element, runtime: CommandSlice | undefined) {
  const fields = findComposer(from, runtime)?.fields;
  return fields && { fields };
}
