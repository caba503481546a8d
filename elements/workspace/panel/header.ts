import { html, nothing } from 'lit';
import { DOWNLOAD } from '../../parts/file/icons.js';
import type { Localizer } from '../../shared/i18n/localizer.js';
import { button } from '../../shared/templates/button.js';
import { CHEVRON, CLOSE } from '../../shared/theme/icons.js';
import { describe } from './describe.js';
import { download, pictureUrl } from './download.js';
import type { Version } from './list/artifact-list.js';
import type { ViewMode } from './view/view.js';

const MODE_NAMES = { view: 'artifactPreview', source: 'artifactSource', changes: 'artifactChanges' } as const;

export interface HeaderOptions {
  readonly version: Version;
  /** All versions of the artifact, oldest first. */
  readonly versions: readonly Version[];
  readonly modes: readonly ViewMode[];
  readonly mode: ViewMode;
  readonly localizer: Localizer;
  readonly onMode: (mode: ViewMode) => void;
  readonly onVersion: (version: Version) => void;
  readonly onClose: () => void;
}

function renderSaving({ version: { artifact, state }, localizer }: HeaderOptions) {
  const { content, kind } = artifact;
  const isPicture = kind === 'image';
  if (isPicture ? !pictureUrl(artifact) : content === undefined) return nothing;
  const save = button({
    label: localizer.text('artifactDownload'),
    icon: DOWNLOAD,
    classes: 'quiet',
    disabledReason: state === 'streaming' ? localizer.text('artifactWriting') : undefined,
    onClick: () => download(artifact, localizer.text('file')),
  });
  return html`${isPicture ? nothing : html`<ghost-copy-button .text=${content!}></ghost-copy-button>`} ${save}`;
}

function renderModes({ modes, mode, version, localizer, onMode }: HeaderOptions) {
  const nameOf = (each: ViewMode) =>
    each === 'view' && !modes.includes('source') && version.artifact.kind === 'code' ? 'source' : each;
  return modes.map(
    (each) => html`
      <button type="button" class="button quiet mode" aria-pressed=${each === mode} @click=${() => onMode(each)}>
        ${localizer.text(MODE_NAMES[nameOf(each)])}
      </button>
    `,
  );
}

function renderVersions({ version, versions, localizer, onVersion }: HeaderOptions) {
  const index = versions.indexOf(version);
  const [number, count] = [index + 1, versions.length];
  const renderStep = (name: 'previousBranch' | 'nextBranch', target: Version | undefined, classes: string) =>
    button({
      label: localizer.text(name),
      icon: CHEVRON,
      classes: `quiet ${classes}`,
      disabled: !target,
      onClick: () => onVersion(target!),
    });
  return html`
    <div class="versions">
      ${renderStep('previousBranch', versions[index - 1], 'previous')}
      <span dir="ltr" aria-hidden="true"
        >${[number, count].map((each) => each.toLocaleString(localizer.lang)).join(' / ')}</span
      >
      <span class="unseen" role="status">${localizer.text('branch', { number, count })}</span>
      ${renderStep('nextBranch', versions[index + 1], 'next')}
    </div>
  `;
}

function renderToolbar(options: HeaderOptions) {
  const [hasModes, hasVersions] = [options.modes.length > 1, options.versions.length > 1];
  if (!hasModes && !hasVersions) return nothing;
  return html`
    <div part="artifact-toolbar" class="toolbar">
      ${hasModes ? renderModes(options) : nothing} ${hasVersions ? renderVersions(options) : nothing}
    </div>
  `;
}

export function renderHeader(options: HeaderOptions) {
  const { version, localizer, onClose } = options;
  const { title, state } = describe(version, localizer);
  return html`
    <div part="artifact-header" class="header">
      <h2 id="title" tabindex="-1" title=${title}><bdi>${title}</bdi></h2>
      <span class="state">${state}</span>
      ${renderSaving(options)}
      ${button({ label: localizer.text('close'), icon: CLOSE, classes: 'quiet', onClick: onClose })}
    </div>
    ${renderToolbar(options)}
  `;
}
