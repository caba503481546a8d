import type { ArtifactList, Version } from './list/artifact-list.js';

/** What is open in one thread. It is plain data, so that it can be stored. */
export interface Selection {
  readonly key: string;
  readonly id: string;
  /** The reader went back to an older version, so a new one does not take its place. */
  readonly isPinned: boolean;
  /** The reader was in this version when a newer one began. It stays until one begins while they are elsewhere. */
  readonly isHeld?: boolean;
}

export function select(list: ArtifactList, version: Version): Selection {
  return { key: version.key, id: version.id, isPinned: list.versionsOf(version).at(-1)?.key !== version.key };
}

/** The version to show. If the selected one has left the thread, as after a retry, that is the artifact's latest. */
export function resolve(list: ArtifactList, selection?: Selection | null): Version | undefined {
  if (!selection) return undefined;
  const selected = list.versions.find(({ key }) => key === selection.key);
  return selected && (selection.isPinned || selection.isHeld)
    ? selected
    : list.versionsOf(selected ?? selection).at(-1);
}
