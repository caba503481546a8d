import type { Localizer } from '../../shared/i18n/localizer.js';
import { MarkdownRenderer } from '../renderer.js';
import { richSyntax } from '../rich-syntax.js';
import { toHtml, toPortable } from './portable.js';

/** A whole text as HTML for the clipboard. `features` are those that it is shown with. */
export function markdownAsHtml(text: string, localizer: Localizer, features = 'math'): string {
  const renderer = new MarkdownRenderer(/\bmath\b/i.test(features) ? 'math' : '', richSyntax);
  return toHtml(toPortable(renderer.render(text, [], { streaming: false, localizer })));
}
