// META: script=/resources/WebIDLParser.js
// META: script=/resources/idlharness.js
// META: script=resources/idl.js

const has = (node, attribute) => node.extAttrs.some(({ name }) => name === attribute);

/** Drops what is [NisoInternal] or exposed nowhere, and the attributes that only niso's generator reads. */
function scriptVisible(nodes) {
  const visible = nodes.filter((node) => !has(node, "NisoInternal") && (node.type !== "interface" || node.partial || has(node, "Exposed")));
  for (const node of visible) {
    node.extAttrs = node.extAttrs.filter(({ name }) => !name.startsWith("Niso"));
    if (node.members) node.members = scriptVisible(node.members);
    if (node.arguments) node.arguments = scriptVisible(node.arguments);
  }
  return visible;
}

/** This idlharness.js takes a mixin's overloads for duplicates, so each interface gets the members as its own. */
function withMixinsInlined(definitions) {
  const named = (name) => definitions.find((definition) => definition.name === name);
  for (const { target, includes } of definitions.filter(({ type }) => type === "includes")) {
    named(target).members.push(...named(includes).members);
  }
  return definitions.filter(({ type }) => type !== "includes" && type !== "interface mixin");
}

promise_test(async () => {
  testInterfaces(withMixinsInlined(scriptVisible(await fetchIDL("niso"))));
}, "niso's IDL loads");
