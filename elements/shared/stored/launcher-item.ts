/** The name in `localStorage` of a launcher's state. */
export const launcherItem = (key: string) => `ghost-ui:launcher:${key}`;
