/** Adds this feature to the page's lists, before anything starts. */
export function installResults(): void {}
