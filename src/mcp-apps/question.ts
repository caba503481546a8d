import { html, nothing } from 'lit';
import type { CallText } from '../../elements/parts/tool-approval/card/call-text.js';
import type { Localizer } from '../../elements/shared/i18n/localizer.js';
import { button } from '../../elements/shared/templates/button.js';
import type { Permissions, Question } from './permissions.js';

const TITLES = {
  tool: 'appAsksTool',
  resource: 'appAsksResource',
  link: 'appAsksLink',
  message: 'appAsksMessage',
} as const;

function renderTitle({ request, text }: Question, localizer: Localizer) {
  const [before, after] = localizer.text(TITLES[request.type]).split('{tool}');
  return html`${before}${after === undefined ? nothing : html`<code dir="ltr">${text.name}</code>`}${after}`;
}

function renderValues({ rows, value }: CallText) {
  if (!rows) return html`<pre class="values" dir="ltr">${value}</pre>`;
  const items = rows.map(
    (row) => html`
      <dt><bdi>${row.name}</bdi></dt>
      <dd><pre dir="ltr">${row.value}</pre></dd>
    `,
  );
  return rows.length ? html`<dl class="values">${items}</dl>` : nothing;
}

/** The request that waits for the reader. It stands outside the frame, where the app cannot draw. */
export function renderQuestion(permissions: Permissions, localizer: Localizer) {
  const { question, guard } = permissions;
  if (!question) return nothing;
  const { request, text, answer } = question;
  const allow = (label: string, act: () => void, classes?: string) =>
    button({ label, classes, disabled: !guard.settled, onClick: (click) => guard.accepts(click) && act() });
  return html`
    <div class="question" role="group" aria-labelledby="asks">
      <p id="asks" role="alert">${renderTitle(question, localizer)}</p>
      ${renderValues(text)}
      <div class="actions" @pointerover=${guard.track} @pointermove=${guard.track}>
        ${button({ label: localizer.text('appDeny'), classes: 'deny', onClick: () => answer(false) })}
        ${request.type === 'tool' ? allow(localizer.text('appAllowAlways'), () => permissions.trust(request.name)) : nothing}
        ${allow(localizer.text('appAllow'), () => answer(true), 'primary')}
      </div>
    </div>
  `;
}
