// Shows the table of segments, and reports the row that is clicked or entered.
export default function ({ data, parentElement, setTriggerValue }) {
  const box = parentElement.querySelector(".box");
  const hadFocus = box.contains(parentElement.activeElement);
  const scrolled = box.scrollTop;
  box.innerHTML = data.table; // escaped by draw/segment_table.py
  box.scrollTop = scrolled;
  const rows = [...box.querySelectorAll("tbody tr")];
  const chosen = box.querySelector(".chosen") ?? rows[0];
  for (const row of rows) {
    const choose = () => setTriggerValue("picked", `node-${row.dataset.leaf}`);
    row.tabIndex = row === chosen ? 0 : -1;
    row.onclick = choose;
    row.onkeydown = (event) => {
      const next = { ArrowDown: row.nextElementSibling, ArrowUp: row.previousElementSibling }[event.key];
      if (next) next.focus();
      else if (event.key === "Enter" || event.key === " ") choose();
      else return;
      event.preventDefault();
    };
  }
  // A segment that was chosen in the tree may lie outside the box's view.
  const [row, view] = [chosen, box].map((each) => each.getBoundingClientRect());
  if (row.top < view.top || row.bottom > view.bottom) box.scrollTop += row.top - view.top - view.height / 3;
  if (hadFocus) chosen.focus({ preventScroll: true });
}
