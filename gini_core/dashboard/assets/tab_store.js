// Keeps a visitor's tables in sessionStorage, which belongs to one tab and goes when it closes.
// state/tab_store.py is the other half.

const PREFIX = "gini:";
const FILE = `${PREFIX}file:`;

// What must outlive one rendering.
const memory = (window.giniTabStore ??= { answered: null, unkept: new Set(), atRisk: false });

memory.warn ??= (event) => memory.atRisk && event.preventDefault();
addEventListener("beforeunload", memory.warn);

// Storage may be full, or switched off.
function attempt(action, otherwise) {
  try {
    return action(sessionStorage) ?? otherwise;
  } catch {
    return otherwise;
  }
}
const read = (key) => attempt((storage) => storage.getItem(key), null);
const write = (key, text) => attempt((storage) => (storage.setItem(key, text), true), false);
const remove = (key) => attempt((storage) => storage.removeItem(key));
const storedFiles = () =>
  attempt(Object.keys, [])
    .filter((key) => key.startsWith(FILE))
    .map((key) => key.slice(FILE.length));

export default function ({ data, setTriggerValue }) {
  const tables = read(`${PREFIX}tables`) ?? "[]";
  const isFromBefore = tables !== "[]" && read(`${PREFIX}visit`) !== data.visit;
  // Nothing is overwritten until a new visit has taken back what an earlier one left.
  if (!data.heard && (isFromBefore || data.mustAnswer)) {
    if (memory.answered === data.visit) return;
    memory.answered = data.visit;
    const files = Object.fromEntries(storedFiles().map((key) => [key, read(FILE + key)]));
    setTriggerValue("held", { tables, files });
    return;
  }

  for (const key of storedFiles()) if (!data.needed.includes(key)) remove(FILE + key);
  const isListed = write(`${PREFIX}visit`, data.visit) && write(`${PREFIX}tables`, data.tables);
  for (const [key, text] of Object.entries(data.files)) {
    if (text === null || !write(FILE + key, text)) memory.unkept.add(key);
  }
  const stored = storedFiles();
  const absent = data.needed.filter((key) => !stored.includes(key));
  memory.atRisk = absent.length > 0 || (data.needed.length > 0 && !isListed);
  if (absent.some((key) => !memory.unkept.has(key))) setTriggerValue("missed", true);
}
