// Prints, as JSON, the features in each file named that MDN's data says one of the oldest supported browsers lacks.

import data from "@mdn/browser-compat-data" with { type: "json" };
import { parse } from "acorn";
import { ancestor } from "acorn-walk";
import * as csstree from "css-tree";

const FLOOR = { safari: 16.4, safari_ios: 16.4, chrome: 111, chrome_android: 111, firefox: 115, firefox_android: 115 };

const child = (node, key) => (node && Object.hasOwn(node, key) ? node[key] : undefined);
const entry = (path) => path.split(".").reduce(child, data);
const childrenOf = (path) => Object.keys(entry(path)).filter((key) => key !== "__compat").map((key) => `${path}.${key}`);
const descendantsOf = (path) => childrenOf(path).flatMap((one) => [one, ...descendantsOf(one)]);
const byName = (paths) => Map.groupBy(paths, (path) => path.split(".").at(-1));
const reached = (version, floor) => parseFloat(String(version).replace("≤", "")) <= floor;

function isLacking(path) {
  const support = entry(path)?.__compat?.support;
  const works = (range, floor) =>
    reached(range.version_added, floor) && !reached(range.version_removed, floor) &&
    !(range.flags || range.prefix || range.alternative_name);
  return support && Object.entries(FLOOR).some(([browser, floor]) => ![support[browser]].flat().some((range) => works(range, floor)));
}

// A name alone may be one of several features, and is at fault only if all of them are.
const ifAllLack = (paths = []) => (paths.every(isLacking) ? paths.slice(0, 1) : []);

const CSS_TYPES = byName(descendantsOf("css.types"));

function* featuresOfValue({ property, value }, selector) {
  const parts = value.children?.toArray() ?? [];
  if (property === "content" && parts.some((part) => part.value === "/")) yield "css.properties.content.alt_text";
  if (property === "text-decoration" && parts.length > 1) yield "css.properties.text-decoration.includes_color-and-style";
  for (const node of csstree.findAll(value, () => true)) {
    if (node.type === "Identifier") yield `css.properties.${property}.${node.name}`;
    if (node.type === "Dimension") yield `css.types.length.${node.unit}`;
    if (node.type !== "Function") continue;
    yield* ifAllLack(CSS_TYPES.get(node.name));
    if (node.children.first?.name === "from") yield `css.types.color.${node.name}.relative_syntax`;
    if (node.name === "var" && node.children.size === 1 && selector.includes("::backdrop")) {
      yield "css.selectors.backdrop.inherit_from_originating_element";
    }
  }
}

// A declaration that follows one of the same property improves on it, unless var() stops the browser from skipping it.
const hasFallback = (node, before) =>
  before?.property?.replace("-webkit-", "") === node.property && !csstree.generate(node).includes("var(");

function suitsHasFallback(has) {
  const [selector, ...others] = has.children.first.children.toArray();
  const isTooDeep = /\([^)]*\([^)]*\(/.test(csstree.generate(selector));
  return !others.length && !isTooDeep && !["+", "~"].includes(selector.children.first.name);
}

function featuresOfCss(text) {
  const found = [];
  csstree.walk(csstree.parse(text, { parseCustomProperty: true }), function (node, item) {
    if (this.rule && ["Rule", "Atrule", "Raw"].includes(node.type) && !this.declaration) found.push("css.selectors.nesting");
    if (node.type === "Atrule") found.push(`css.at-rules.${node.name}`);
    if (node.type === "Feature") found.push(`css.at-rules.media.${node.name}`);
    if (node.type.startsWith("Pseudo") && !(node.name === "has" && suitsHasFallback(node))) found.push(`css.selectors.${node.name}`);
    if (node.type === "Declaration" && this.rule && !hasFallback(node, item.prev?.data)) {
      found.push(`css.properties.${node.property}`, ...featuresOfValue(node, csstree.generate(this.rule.prelude)));
    }
  });
  return found;
}

const INTERFACES = [...childrenOf("api"), ...childrenOf("javascript.builtins")].filter((path) => !isLacking(path));
const MEMBERS = byName(INTERFACES.flatMap(childrenOf));
const GLOBALS = ["api", "api.Window", "javascript.builtins"];

function featuresOfScript(text) {
  const found = [];
  // Later syntax is a parse error.
  const tree = parse(text, { ecmaVersion: 2022, sourceType: "module" });
  const declared = new Set();
  ancestor(tree, { VariablePattern: ({ name }) => declared.add(name) });
  ancestor(tree, {
    Identifier({ name }) {
      if (!declared.has(name)) found.push(...GLOBALS.map((scope) => `${scope}.${name}`));
    },
    Literal({ value }) {
      // The style sheets' fallback doesn't reach querySelector() or matches().
      for (const [, name] of String(value).matchAll(/[\w\])]:([a-z-]+)/g)) found.push(`css.selectors.${name}`);
    },
    AwaitExpression(_node, _state, parents) {
      if (!parents.some(({ type }) => type.includes("Function"))) found.push("javascript.operators.await.top_level");
    },
    MemberExpression(node, _state, parents) {
      const { object, property: { name }, computed } = node;
      const source = (part) => text.slice(part.start, part.end);
      const isAskedFor = parents.some((parent) => (parent.test && source(parent.test) === source(node)) || (parent.callee === node && parent.optional));
      if (computed || isAskedFor || node.property.type === "PrivateIdentifier" || object.property?.name === "dataset") return;
      const statics = [`api.${object.name}.${name}_static`, `javascript.builtins.${object.name}.${name}`].filter(entry);
      found.push(...(statics.length ? statics : ifAllLack(MEMBERS.get(name))));
    },
  });
  return found;
}

function* featuresOfTemplate(text) {
  for (const [, tag, rest] of text.replace(/\{([{%#]).*?[}%#]\}/gs, " ").matchAll(/<([a-z]\w*)((?:"[^"]*"|'[^']*'|[^>])*)>/g)) {
    yield `html.elements.${tag}`;
    for (const [, name, value] of rest.matchAll(/([\w-]+)(?:=(?:"([^"]*)"|'[^']*'))?/g)) {
      yield* [`html.global_attributes.${name}`, `html.elements.${tag}.${name}`, `html.elements.${tag}.${name}_${value}`];
    }
  }
}

const READERS = { css: featuresOfCss, js: featuresOfScript, html: featuresOfTemplate };
const lackingIn = (file) => [...new Set(READERS[file.split(".").at(-1)](Deno.readTextFileSync(file)))].filter(isLacking);
console.log(JSON.stringify(Object.fromEntries(Deno.args.map((file) => [file, lackingIn(file)]))));
