// Checks stylesheets and scripts against MDN's compatibility tables, for the oldest browsers that docs/install.md names.
//
//   node tools/browser_support.js [--syntax-only] FILE_OR_FOLDER…
import { readdirSync, readFileSync, statSync } from "node:fs";
import { createRequire } from "node:module";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { parse as parseScript } from "acorn";
import { parse as parseSheet, walk } from "css-tree";

const { api, css, javascript } = createRequire(import.meta.url)("@mdn/browser-compat-data");

const OLDEST = { safari_ios: 16, safari: 16, chrome: 110, firefox: 121 };
/** The scripts of the offline file and of the static site, which unpack what they load. */
const UNPACKS = /js\/(export\/unpack\.js|site\/)/;
const OLDEST_TO_UNPACK = { ...OLDEST, safari_ios: 16.4, safari: 16.4 };
/** A browser that lacks one of these ignores it, and the page works as well without. */
const HARMLESS = new Set([
  ...["cursor", "resize", "scrollbar-width", "text-wrap", "field-sizing", "font-family", "break-after", "@page"],
  // These two are called only after `fullscreenEnabled` or `fullscreenElement` has been checked.
  ...["requestFullscreen", "exitFullscreen"],
]);

/** The browsers that lack a feature, each with the version that brought it. */
function lacking(feature, oldest) {
  return Object.entries(oldest).flatMap(([browser, version]) => {
    const records = [feature.__compat.support[browser] ?? []].flat();
    const plain = records.filter((record) => !(record.prefix || record.alternative_name || record.flags));
    const first = Math.min(
      ...plain.map((record) => Number.parseFloat(`${record.version_added}`.replace("≤", "")) || Infinity),
    );
    return first > version ? [first === Infinity ? `not in ${browser}` : `${browser} ${first}`] : [];
  });
}

/** Maps each name in the tables, at any depth, to all the features that have it. */
function byName(table, found = new Map()) {
  for (const [name, entry] of Object.entries(table)) {
    if (name === "__compat") continue;
    if (entry.__compat) found.set(name, [...(found.get(name) ?? []), entry]);
    byName(entry, found);
  }
  return found;
}

const CSS_TYPES = byName(css.types);
const GLOBALS = { ...api.Window, ...api, ...javascript.builtins };
const METHODS = byName(GLOBALS);
/** A method of an unknown object is looked up only if one of these has it. The rest have too many common words. */
const USUAL_METHODS = byName({
  ...Object.fromEntries(
    ["Array", "Iterator", "Map", "Promise", "Set", "String", "TypedArray", "Uint8Array"].map((name) => [
      name,
      GLOBALS[name],
    ]),
  ),
  ...Object.fromEntries(
    Object.entries(api).filter(([name]) => /^(HTML.*|Element|Node|Document|Navigator|Blob|Response)$/.test(name)),
  ),
});

/** Calls `use(node, name, features)` for each thing that a stylesheet uses with no @supports and no -webkit- twin. */
function readSheet(text, use) {
  walk(parseSheet(text, { positions: true, parseCustomProperty: true }), function (node) {
    const { type, name } = node;
    const property = css.properties[this.declaration?.property];
    if (type === "Atrule" && (name === "supports" || HARMLESS.has(`@${name}`))) return walk.skip;
    const isTwin = (other) => other.property === `-webkit-${node.property}`;
    if (type === "Declaration" && (HARMLESS.has(node.property) || this.block?.children.some(isTwin))) return walk.skip;
    if (type === "Atrule") use(node, `@${name}`, css["at-rules"][name]);
    if (type === "Feature") use(node, name, css["at-rules"].media[name]);
    if (type === "FeatureRange" && this.atrule?.name === "media")
      use(node, "a range", css["at-rules"].media.range_syntax);
    const isNested =
      this.rule && (type === "Rule" || (type === "Raw" && !this.declaration && node.value.includes("{")));
    if (isNested) use(node, "a nested rule", css.selectors.nesting);
    if (type.startsWith("Pseudo") && !name.startsWith("-")) use(node, `:${name}`, css.selectors[name]);
    if (type === "Declaration") use(node, node.property, css.properties[node.property]);
    if (type === "Identifier" && property) use(node, `${this.declaration.property}: ${name}`, property[name]);
    if (type === "Function") use(node, `${name}()`, CSS_TYPES.get(name));
    if (type === "Function" && node.children.first?.name === "from")
      use(node, "a relative colour", css.types.color.rgb.relative_syntax);
    if (type === "Dimension") use(node, node.unit, css.types.length[node.unit]);
  });
}

function nodesOf(node, nodes = []) {
  if (node.type) nodes.push(node);
  for (const [key, child] of Object.entries(node))
    if (child && typeof child === "object" && key !== "loc") nodesOf(child, nodes);
  return nodes;
}

/** As `readSheet`, for a script. Types are unknown here, so a method is too new only if every method of its name is. */
function readScript(nodes, use, syntaxOnly) {
  for (const node of nodes) {
    if (node.type === "StaticBlock") use(node, "a static block", javascript.classes.static.initialization_blocks);
    if (/(^|[^\\])\(\?<[=!]/.test(node.regex?.pattern))
      use(node, "a lookbehind", javascript.regular_expressions.lookbehind_assertion);
    // A call with `?.()` has allowed for a function that is missing.
    if (syntaxOnly || !node.callee || node.optional) continue;
    const { name, object, property, computed } = node.callee;
    if (name && !ownNames.has(name)) use(node, name, GLOBALS[name]);
    if (property?.type !== "Identifier" || computed) continue;
    const member = GLOBALS[object.name]?.[`${property.name}_static`] ?? GLOBALS[object.name]?.[property.name];
    if (member) use(node, `${object.name}.${property.name}()`, member);
    else if (USUAL_METHODS.has(property.name) && !ownNames.has(property.name))
      use(node, property.name, METHODS.get(property.name));
  }
}

const { values, positionals } = parseArgs({ options: { "syntax-only": { type: "boolean" } }, allowPositionals: true });
const files = positionals
  .flatMap((path) =>
    statSync(path).isFile() ? path : readdirSync(path, { recursive: true }).map((name) => join(path, name)),
  )
  .filter((path) => /\.(css|js)$/.test(path))
  .map((path) => ({ path: path.replaceAll("\\", "/"), text: readFileSync(path, "utf8") }));
// The oldest browsers have all the syntax of ECMAScript 2022, but for the two things that `readScript` looks for.
const SYNTAX = { ecmaVersion: 2022, sourceType: "module", locations: true };
const scripts = files.filter(({ path }) => path.endsWith(".js"));
for (const script of scripts) script.nodes = nodesOf(parseScript(script.text, SYNTAX));
/** Our own functions and methods, some of which share their name with a browser's. */
const ownNames = new Set(
  scripts.flatMap(({ nodes }) => nodes.map((node) => (node.id ?? node.key ?? node.local)?.name)),
);

for (const { path, text, nodes } of files) {
  const oldest = UNPACKS.test(path) ? OLDEST_TO_UNPACK : OLDEST;
  const use = (node, name, features) => {
    const gaps = [features ?? []]
      .flat()
      .filter((feature) => feature.__compat)
      .map((feature) => lacking(feature, oldest));
    if (!gaps.length || gaps.some((gap) => !gap.length) || HARMLESS.has(name)) return;
    console.log(`${path}:${node.loc.start.line}: ${name} is too new (${gaps[0].join(", ")})`);
    process.exitCode = 1;
  };
  if (path.endsWith(".css")) readSheet(text, use);
  else readScript(nodes, use, values["syntax-only"]);
}
