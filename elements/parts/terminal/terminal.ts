import ansiRegex from 'ansi-regex';
import { html } from 'lit';
import { property } from 'lit/decorators.js';
import { GhostElement } from '../../shared/base/ghost-element.js';
import { baseStyles } from '../../shared/theme/base.js';
import { styles } from '../value/styles.js';

/** A command's output. */
export class GhostTerminal extends GhostElement {
  static override styles = [baseStyles, styles];

  /** All that the command has written so far, with its escape sequences. */
  @property() output?: string;
  /** The command line. */
  @property() command?: string;
  /** Leave it unset where it is not known. */
  @property({ type: Number, attribute: 'exit-code' }) exitCode?: number;
  /** The command is still running. */
  @property({ type: Boolean }) streaming = false;

  override render() {
    const text = (this.command ? `$ ${this.command}\n` : '') + (this.output ?? '');
    return html`<pre dir="ltr" tabindex="0">${text.replace(ansiRegex(), '')}</pre>`;
  }
}
