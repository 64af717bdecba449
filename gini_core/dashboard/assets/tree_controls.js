// Streamlit's Graphviz chart has no clicks, zoom or saving. This adds them to the chart in the
// same keyed container. It relies on Streamlit's DOM, which tests/browser guards.

const SMALLEST_LEGIBLE = 1; // pixels per point, so that names are at least 12 px
const LARGEST = 1.3;
const watched = new WeakMap();

export default function ({ parentElement, data, setTriggerValue }) {
  const box = parentElement.closest(`.st-key-tree-${data.key}`);
  if (!box) return; // the page has moved on
  if (!watched.has(box)) watched.set(box, watch(box));
  const picture = watched.get(box);
  picture.height = data.height;
  box.classList.toggle("tree-clickable", data.clickable);
  box.style.setProperty("--tree-height", `${data.height}px`);

  box.onclick = ({ target }) => {
    const node = target.closest("g.node");
    if (node && data.clickable) setTriggerValue("picked", node.id);
    const action = target.closest("[data-do]")?.dataset.do;
    const svg = svgIn(box);
    if (!action || !svg) return;
    if (action === "svg" || action === "png") return save(svg, action);
    const scale = svg.clientWidth / svg.viewBox.baseVal.width;
    picture.scale = { in: scale * 1.25, out: scale / 1.25, fit: fitting(svg) }[action];
    if (action === "fit" && picture.scale >= SMALLEST_LEGIBLE) picture.scale = null;
    picture.resize();
  };
  picture.resize();
}

const svgIn = (box) => box.querySelector(".stGraphVizChart svg");

function fitting(svg) {
  const { width, height } = svg.viewBox.baseVal;
  const frame = svg.parentElement;
  const room = parseFloat(getComputedStyle(frame).maxHeight) || frame.offsetHeight;
  return Math.min(LARGEST, (frame.offsetWidth - 6) / width, (room - 6) / height);
}

function watch(box) {
  const picture = { scale: null };
  picture.resize = () => {
    const svg = svgIn(box);
    if (!svg?.viewBox.baseVal?.width) return;
    const frame = svg.parentElement;
    stopMorphing(frame);
    const wanted = picture.scale ?? Math.max(SMALLEST_LEGIBLE, fitting(svg));
    const scale = Math.min(4, Math.max(0.1, wanted));
    frame.style.setProperty("--tree-width", `${svg.viewBox.baseVal.width * scale}px`);
    frame.classList.toggle("scrolls", scale > fitting(svg) + 0.01);
    frame.tabIndex = 0; // so that arrow keys scroll it
    reveal(frame, svg.querySelector("g.selected") ?? svg.querySelector("g.node"));
  };
  const redrawn = (changes) =>
    changes.some(({ target, type }) =>
      target.closest(type === "childList" ? ".stGraphVizChart" : ".stGraphVizChart svg"),
    );
  new MutationObserver((changes) => redrawn(changes) && picture.resize()).observe(box, {
    subtree: true,
    childList: true,
    attributeFilter: ["viewBox", "class"],
  });
  new ResizeObserver(() => requestAnimationFrame(picture.resize)).observe(box);
  return picture;
}

// d3-graphviz prepares to morph each outline into the next. That is most of a redraw's time, and
// it reuses a path for a polygon, which then vanishes from a node's bar.
function stopMorphing(frame) {
  const graphviz = frame.__graphviz__;
  if (!graphviz?.options().tweenShapes) return;
  graphviz.tweenShapes(false).tweenPaths(false);
  for (const shape of frame.querySelectorAll("path, polygon")) shape.__data__.key = "replace";
}

// Scroll the frame, never the page, and only if the node or the room around it is out of sight.
function reveal(frame, node) {
  if (!node) return;
  const outer = frame.getBoundingClientRect();
  const inner = node.getBoundingClientRect();
  if (inner.left - inner.width < outer.left || inner.right + inner.width > outer.right) {
    frame.scrollLeft += (inner.left + inner.right - outer.left - outer.right) / 2;
  }
  if (inner.top < outer.top || inner.bottom + inner.height > outer.bottom) {
    frame.scrollTop += inner.top - outer.top - outer.height / 4;
  }
}

async function save(svg, format) {
  const { width, height } = svg.viewBox.baseVal;
  const copy = svg.cloneNode(true);
  copy.setAttribute("width", width);
  copy.setAttribute("height", height);
  const text = new XMLSerializer().serializeToString(copy);
  let blob = new Blob([text], { type: "image/svg+xml" });
  if (format === "png") {
    const image = new Image();
    image.src = `data:image/svg+xml;charset=utf-8,${encodeURIComponent(text)}`;
    await image.decode();
    const canvas = document.createElement("canvas");
    const sharpness = Math.min(3, 8000 / Math.max(width, height));
    canvas.width = width * sharpness;
    canvas.height = height * sharpness;
    canvas.getContext("2d").drawImage(image, 0, 0, canvas.width, canvas.height);
    blob = await new Promise((done) => canvas.toBlob(done));
  }
  const link = document.createElement("a");
  link.href = URL.createObjectURL(blob);
  link.download = `tree.${format}`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10000);
}
