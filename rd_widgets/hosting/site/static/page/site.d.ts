// The types of what checked scripts take from site.js.

export const site: any;
export const root: URL;
export function withLanguage(address: string | URL): string;
