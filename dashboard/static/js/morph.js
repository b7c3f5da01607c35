// Brings an element up to date in place, so that a box keeps its cursor and a phone its keyboard.
const keyOf = (node) => node.nodeName + (node.id || node.dataset?.form || node.dataset?.name || "");

export function morph(old, next) {
  if (old.nodeType !== Node.ELEMENT_NODE) {
    if (old.nodeValue !== next.nodeValue) old.nodeValue = next.nodeValue;
    return;
  }
  if (old.id === "unsaved" || old.hasAttribute("data-script")) return;  // the browser's own
  for (const name of old.getAttributeNames()) if (!next.hasAttribute(name) && name !== "open") old.removeAttribute(name);
  for (const { name, value } of next.attributes) if (old.getAttribute(name) !== value) old.setAttribute(name, value);
  const left = [...old.childNodes], wanted = [...next.childNodes], keys = new Set(wanted.map(keyOf));
  for (const child of wanted) {
    while (left.length && !keys.has(keyOf(left[0]))) left.shift().remove();
    const named = keyOf(child) !== child.nodeName;
    const at = (named ? left : left.slice(0, 1)).findIndex((each) => keyOf(each) === keyOf(child));
    if (at < 0) old.insertBefore(child, left[0] ?? null);
    else {
      for (const gone of left.splice(0, at)) gone.remove();
      morph(left.shift(), child);
    }
  }
  for (const gone of left) gone.remove();
}
