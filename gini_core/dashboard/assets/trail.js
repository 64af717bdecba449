// The conditions that lead to the selected node. A long trail opens with its middle folded.

const FIRST = 2;
const LAST = 4;

export default function ({ parentElement, data: { path, steps }, setTriggerValue }) {
  const list = parentElement.querySelector("ol");
  const items = steps.map(({ short, full }, depth) => {
    const isHere = depth === path.length;
    const pick = () => setTriggerValue("picked", `node-${path.slice(0, depth)}`);
    const marks = isHere ? { ariaCurrent: "location" } : { title: full };
    return item({ textContent: isHere ? full : short, onclick: pick, ...marks });
  });
  const folded = items.length - FIRST - LAST;
  const unfold = () => list.replaceChildren(...items);
  const more = item({ textContent: `${folded} more steps`, onclick: unfold });
  if (folded < 2) unfold();
  else list.replaceChildren(...items.slice(0, FIRST), more, ...items.slice(-LAST));
}

function item(properties) {
  const entry = document.createElement("li");
  entry.append(Object.assign(document.createElement("button"), { type: "button" }, properties));
  return entry;
}
