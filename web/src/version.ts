declare const PAGE_VERSION: string;
declare const PAGE_BUILD: string;

export const VERSION = PAGE_VERSION;

/** It changes whenever the engine or the built-in datasheets do. */
export const BUILD = PAGE_BUILD;
