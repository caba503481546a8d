import { css, html, nothing } from 'lit';
import { property } from 'lit/decorators.js';
import { markdownParts } from '../../../markdown/parts.js';
import { lazyDiff } from '../../diff/lazy-diff.js';
import { viewParts } from '../../message-parts/parts.js';
import { commonStyles, GhostElement } from '../../../shared/base/ghost-element.js';
import { LazyController } from '../../../shared/lazy/lazy-controller.js';
import { lazy } from '../../../shared/lazy/lazy.js';
import { lazyPlan } from '../../plan/lazy-plan.js';
import { fenced } from '../../value/fenced.js';
import type { CallView, CodeContent, DiffContent, TerminalContent } from '../tool-views.js';

const lazyTerminal = lazy(() => import('../../terminal/define.js'), 'GhostTerminal');

function markdownOf({ code, language, path }: CodeContent): string {
  const name = /[\w+#-]{1,20}$/.exec(language ?? /\.\w+$/.exec(path ?? '')?.[0] ?? '')?.[0];
  return fenced(code.replace(/\n$/, ''), name);
}

/** A call's terminal, diff, code or plan. It fetches the element that it needs. */
export class GhostToolView extends GhostElement {
  static override styles = [
    commonStyles,
    css`
      :host {
        margin-block: 4px 8px;
      }
    `,
  ];

  @property({ attribute: false }) view?: CallView;
  /** The call is running, so its output may grow. */
  @property({ type: Boolean }) running = false;

  private readonly terminal = new LazyController(this, lazyTerminal);
  private readonly diff = new LazyController(this, lazyDiff);
  private readonly plan = new LazyController(this, lazyPlan);

  private renderTerminal({ command, output, exitCode }: TerminalContent) {
    return html`<ghost-terminal
      exportparts=${viewParts}
      .command=${command}
      .output=${output ?? ''}
      .exitCode=${exitCode}
      .streaming=${this.running}
    ></ghost-terminal>`;
  }

  private renderDiff({ path, patch, oldText, newText, excerpt }: DiffContent) {
    return html`<ghost-diff
      exportparts=${viewParts}
      .path=${path}
      .patch=${patch}
      .oldText=${oldText}
      .newText=${newText}
      .excerpt=${!!excerpt}
    ></ghost-diff>`;
  }

  override render(): unknown {
    const { view } = this;
    switch (view?.name) {
      case 'terminal':
        return this.terminal.render(() => this.renderTerminal(view));
      case 'diff':
        return this.diff.render(() => this.renderDiff(view));
      case 'plan':
        return this.plan.render(() => html`<ghost-plan .items=${view.items}></ghost-plan>`);
      case 'code':
        return html`<ghost-markdown exportparts=${markdownParts} .text=${markdownOf(view)}></ghost-markdown>`;
      default:
        return nothing;
    }
  }
}
