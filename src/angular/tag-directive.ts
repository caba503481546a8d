import { ɵɵdefineDirective } from '@angular/core';

/**
 * The directives tell the template compiler what each tag takes, and do nothing at run time. They share this
 * definition, which matches no element, so Angular sets each binding on the element itself.
 */
export class TagDirective {
  static readonly ɵdir: unknown = /* @__PURE__ */ ɵɵdefineDirective({ type: TagDirective, selectors: [] });
}
