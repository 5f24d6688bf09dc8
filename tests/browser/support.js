// An ESLint plugin: scripts, styles and templates use nothing that the oldest browsers lack,
// by MDN's compatibility data. It goes by names, so `x.toSorted` counts whatever `x` is.

import { createRequire } from "node:module";

const data = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari: 16, safari_ios: 16, chrome: 111, firefox: 121 };

/** The first of the oldest browsers that lacks this feature, if any. A prefix counts as support. */
function lacking(feature) {
  const has = (browser) =>
    [feature.__compat.support[browser]]
      .flat()
      .some((each) => !each.flags && parseFloat(String(each.version_added).replace("≤", "")) <= OLDEST[browser]);
  return feature?.__compat && Object.keys(OLDEST).find((browser) => !has(browser));
}

/** The features `depth` levels under these roots, by name. */
function named(roots, depth) {
  const found = new Map();
  function visit(node, level) {
    for (const [name, child] of Object.entries(node)) {
      if (name === "__compat") continue;
      const key = name.replace(/_static$/, "");
      if (depth.includes(level) && child.__compat) found.set(key, [...(found.get(key) ?? []), child]);
      if (level < Math.max(...depth)) visit(child, level + 1);
    }
  }
  for (const root of roots) visit(root, 1);
  return found;
}

const { api, css, html, javascript } = data;
const GLOBALS = named([api, javascript.builtins], [1]);
// Only of what the oldest browsers have: the way to anything newer is itself a name that they lack.
const known = (root) => Object.fromEntries(Object.entries(root).filter(([, each]) => !lacking(each)));
const MEMBERS = named([api, javascript.builtins].map(known), [2]);
const FUNCTIONS = named([css.types], [1, 2, 3]);
const ELEMENTS = named([html.elements], [1]);
const ATTRIBUTES = named([{ any: html.global_attributes }, html.elements], [2]);
const RANGE = /\([^()]*[<>][^()]*\)/;
const ranges = [css["at-rules"].media.range_syntax];

function rule(visitors) {
  return {
    meta: { schema: [{ type: "object" }] },
    create(context) {
      const { allow = [] } = context.options[0] ?? {};
      // A name that several features share passes if any of them is old enough.
      function check(where, name, features = []) {
        const browsers = features.map(lacking);
        if (!browsers.length || !browsers.every(Boolean) || allow.includes(name)) return;
        context.report({ loc: where.loc, message: `${browsers[0]} ${OLDEST[browsers[0]]} lacks "${name}".` });
      }
      return visitors(check, context.sourceCode);
    },
  };
}

const scripts = rule((check, source) => ({
  Program() {
    const { variables, through } = source.scopeManager.globalScope;
    for (const { identifier } of [...variables.flatMap((each) => each.references), ...through]) {
      check(identifier, identifier.name, GLOBALS.get(identifier.name));
    }
  },
  "MemberExpression[computed=false]"({ object, property }) {
    const owner = javascript.builtins[object.name] ?? api[object.name];
    const exact = owner?.[property.name] ?? owner?.[`${property.name}_static`];
    check(property, property.name, exact ? [exact] : MEMBERS.get(property.name));
  },
  StaticBlock: (node) => check(node, "static {}", [javascript.classes.static.initialization_blocks]),
  Literal(node) {
    if (/\(\?<[=!]/.test(node.regex?.pattern)) {
      check(node, "lookbehind", [javascript.regular_expressions.lookbehind_assertion]);
    }
    if (typeof node.value !== "string") return;
    if (/\((width|height) *[<>]/.test(node.value)) check(node, "a range in a media query", ranges);
    for (const [, name] of node.value.matchAll(/:([a-z-]+)/g)) check(node, name, [css.selectors[name]]);
  },
}));

const styles = rule((check, source) => {
  const selector = (node) => check(node, node.name, [css.selectors[node.name]]);
  const declared = (node) => source.getAncestors(node).findLast(({ type }) => type === "Declaration");
  return {
    Atrule(node) {
      check(node, node.name, [css["at-rules"][node.name]]);
      if (node.name === "media" && RANGE.test(source.getText(node.prelude))) {
        check(node, "a range in a media query", ranges);
      }
    },
    Declaration(node) {
      check(node, node.property, [css.properties[node.property]]);
      const value = source.getText(node.value); // as text, since a custom property's is not parsed
      for (const [, name] of value.matchAll(/([\w-]+)\(/g)) check(node, name, FUNCTIONS.get(name));
      for (const [, unit] of value.matchAll(/\b\d+([a-z]+)\b/g)) check(node, unit, [css.types.length[unit]]);
      if (value.includes("(from ")) check(node, "a relative colour", [css.types.color.rgb.relative_syntax]);
    },
    Identifier(node) {
      const { property } = declared(node) ?? {};
      check(node, property, [css.properties[property]?.[node.name]]);
    },
    "Rule Rule": (node) => check(node, "nesting", [css.selectors.nesting]),
    PseudoClassSelector: selector,
    PseudoElementSelector: selector,
  };
});

const markup = rule((check, source) => ({
  Program() {
    for (const tag of source.text.matchAll(/<([a-z]+)([^>]*)>/g)) {
      const where = { loc: source.getLocFromIndex(tag.index) };
      check(where, tag[1], ELEMENTS.get(tag[1]));
      const attributes = tag[2].replace(/\{[%{].*?[%}]\}/g, " ").replace(/"[^"]*"/g, "");
      for (const [name] of attributes.matchAll(/[a-z-]+/g)) check(where, name, ATTRIBUTES.get(name));
    }
  },
}));

/** A template is not HTML until it is rendered, so its rule reads it as text. */
export const asText = {
  parse(text) {
    const start = { line: 1, column: 0 };
    return { type: "Program", body: [], tokens: [], comments: [], range: [0, text.length], loc: { start, end: start } };
  },
};

export default { rules: { scripts, styles, markup } };
