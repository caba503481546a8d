import type { Localizer } from '../../shared/i18n/localizer.js';
import { IMAGE } from '../../shared/theme/icons.js';
import { FILE, GLOBE } from '../../shared/theme/part-icons.js';
import type { Version } from './list/artifact-list.js';

const CODE = 'M8.5 7l-5 5 5 5M15.5 7l5 5-5 5';

const KINDS = new Map([
  ['code', { name: 'artifactCode', icon: CODE }],
  ['html', { name: 'artifactPage', icon: GLOBE }],
  ['svg', { name: 'image', icon: IMAGE }],
  ['image', { name: 'image', icon: IMAGE }],
] as const);

const STATES = { streaming: 'artifactWriting', proposed: 'approvalWaiting', incomplete: 'incomplete' } as const;

/** The words and the icon for a version, on its card and in the panel. */
export function describe({ artifact, state: contentState, part }: Version, localizer: Localizer) {
  const { name, icon } = KINDS.get(artifact.kind as 'code') ?? { name: 'artifactDocument' as const, icon: FILE };
  const state = part.type === 'tool' && part.state === 'running' ? 'streaming' : contentState;
  const kind = localizer.text(name);
  return {
    icon,
    title: artifact.title || kind,
    kind: artifact.title ? kind : undefined,
    state: state === 'complete' ? undefined : localizer.text(STATES[state]),
  };
}
