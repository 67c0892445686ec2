"use strict";
const $ = (selector, within = document) => within.querySelector(selector);

// Makes an element hold this HTML, which the server has escaped. What stays keeps its focus, and stays folded or open.
function morph(element, html, isHeld = () => false) {
  const template = document.createElement("template");
  template.innerHTML = html;
  const keyOf = node => `${node.nodeName} ${node.dataset?.key ?? ""} ${node.type ?? ""}`;

  function children(old, wanted) {
    const spare = Map.groupBy(old.childNodes, keyOf);
    const pairs = [...wanted.childNodes].map(node => [spare.get(keyOf(node))?.shift(), node]);
    for (const node of [...spare.values()].flat()) node.remove();
    let next = old.firstChild;
    for (const [kept, node] of pairs) {
      if (kept && kept === next) next = next.nextSibling;
      else old.insertBefore(kept ?? node, next);
      if (kept) update(kept, node);
    }
  }

  function update(old, wanted) {
    if (old.nodeType !== Node.ELEMENT_NODE) return void (old.data !== wanted.data && (old.data = wanted.data));
    if (isHeld(old)) return;
    const { value, checked } = wanted, own = name => name === "open";
    // A slider keeps its scale until its value reaches an end, or its thumb would jump.
    if (old.type === "range" && +old.min <= +value && +value <= +old.max) {
      if (+value > +old.min) wanted.min = old.min;
      if (+value < +old.max) wanted.max = old.max;
    }
    for (const name of old.getAttributeNames()) if (!wanted.hasAttribute(name) && !own(name)) old.removeAttribute(name);
    for (const { name, value } of wanted.attributes) if (old.getAttribute(name) !== value && !own(name)) old.setAttribute(name, value);
    children(old, wanted);
    if (old.matches(":is(input, select)[data-path]")) Object.assign(old, { value, checked });
  }

  children(element, template.content);
}
