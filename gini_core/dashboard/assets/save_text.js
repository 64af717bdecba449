// Saves the text that the server has just sent, once for each press of its button.
const saved = new Set();

export default function ({ data }) {
  if (!data || saved.has(data.press)) return;
  saved.add(data.press);
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([data.text], { type: "application/octet-stream" }));
  link.download = data.name;
  link.click();
  setTimeout(URL.revokeObjectURL, 60_000, link.href);
}
