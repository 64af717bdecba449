// Download a page, once for each press of its button.
((name, base64, press) => {
  if (window.giniSaved === press) return;
  window.giniSaved = press;
  const bytes = Uint8Array.from(atob(base64), (letter) => letter.charCodeAt(0));
  const href = URL.createObjectURL(new Blob([bytes], { type: "text/html" }));
  Object.assign(document.createElement("a"), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
})
