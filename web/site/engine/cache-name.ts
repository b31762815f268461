/** The cache that pages fill and the service worker serves from: one for each copy of the site on an origin. */
export const cacheName = (base: string) => `storysum-1 ${base}`;
