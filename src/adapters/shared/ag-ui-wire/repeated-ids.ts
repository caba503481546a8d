const REPEAT_SUFFIX = /~repeat-\d+$/;

/** The page's ID for a later call that has an earlier one's ID. The first repeat has the count 1. */
export function repeatedCallId(serverId: string, count: number): string {
  return count ? `${serverId}~repeat-${count}` : serverId;
}

export function serverIdOf(toolCallId: string): string {
  return String(toolCallId).replace(REPEAT_SUFFIX, '');
}
