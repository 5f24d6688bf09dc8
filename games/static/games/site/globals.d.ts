// What a page has beyond the standard library.

// Django's JavaScript catalogue defines these.
declare function gettext(text: string): string;
declare function pgettext(context: string, text: string): string;
declare function ngettext(singular: string, plural: string, count: number): string;
declare function interpolate(template: string, values: object, named?: boolean): string;

interface DocumentEventMap {
  "htmx:beforeSwap": CustomEvent<{ xhr: XMLHttpRequest; shouldSwap: boolean }>;
}

interface Navigator {
  /** Only Safari has it. It is true for a site on the home screen. */
  standalone?: boolean;
}
