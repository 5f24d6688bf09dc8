// Text in the language of the page.

export const language = () => document.documentElement.lang || "en";

export const fill = (template, values) => interpolate(template, values, true);

export const listOf = (items) => new Intl.ListFormat(language()).format(items);

export const capitalised = (text) => text.charAt(0).toLocaleUpperCase(language()) + text.slice(1);

export const numeral = (number) => String(number).replace("-", "−");

export const signed = (number) => (number > 0 ? `+${number}` : numeral(number));
