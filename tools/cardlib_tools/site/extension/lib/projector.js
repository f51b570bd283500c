// A chapter on a wall: JupyterLab's presentation mode, no side bars, and keys between sections.
import { element, keepScrolling } from "./jupyter.js";
import { setLayout } from "./layout.js";

const STEPS = { PageDown: 1, PageUp: -1 }; // a presenter's remote sends these
const HEADING = /^#{1,2} /m;
const NEAR_THE_TOP_PX = 60;

export function showOnProjector({ shell }, sidebar) {
  const stop = new AbortController();
  const bar = element(
    "div",
    { className: "cardlib-projector-bar" },
    element("button", { onclick: () => step(-1), title: "Page Up", ariaLabel: "Previous section" }, "▲"),
    element("button", { onclick: () => step(1), title: "Page Down", ariaLabel: "Next section" }, "▼"),
    element("button", { onclick: leave }, "Leave projector"),
  );
  document.body.append(bar);
  shell.collapseLeft();
  shell.collapseRight();
  switchMode(true);

  const onKey = (event) => {
    if (!(event.key in STEPS) || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopPropagation();
    step(STEPS[event.key]);
  };
  window.addEventListener("keydown", onKey, { capture: true, signal: stop.signal });

  function step(direction) {
    const notebook = shell.currentWidget?.content;
    if (notebook?.scrollToItem) moveBySection(notebook, direction);
  }

  function leave() {
    stop.abort();
    bar.remove();
    switchMode(false);
    shell.activateById(sidebar.id);
  }

  function switchMode(isOn) {
    shell.presentationMode = isOn;
    setLayout(sidebar, "cardlib-projector", isOn);
    shell.currentWidget?.fit();
    shell.currentWidget?.activate();
  }
}

async function moveBySection(notebook, direction) {
  const edge = notebook.outerNode.getBoundingClientRect().top;
  const cells = notebook.widgets;
  const top = cells.findIndex(({ node }) => node.getBoundingClientRect().bottom > edge + 1);
  const headingOf = (cell) => cell.node.querySelector("h1, h2") ?? cell.node;
  // Only the cells in view are sure to be in the page.
  const isAhead = (index) => {
    const { top: y, height } = headingOf(cells[index]).getBoundingClientRect();
    if (!height) return (index - top) * direction > 0;
    return direction > 0 ? y > edge + NEAR_THE_TOP_PX : y < edge - 5;
  };
  const sections = [...cells.keys()].filter(
    (index) => cells[index].model.type === "markdown" && HEADING.test(cells[index].model.sharedModel.source),
  );
  const index = direction > 0 ? sections.find(isAhead) : sections.findLast(isAhead);
  if (index === undefined) return;
  notebook.deselectAll();
  notebook.activeCellIndex = index;
  const show = () => headingOf(cells[index]).scrollIntoView({ block: "start" });
  if (!headingOf(cells[index]).getBoundingClientRect().height) await notebook.scrollToItem(index, "start");
  keepScrolling(show, 700);
  cells[index].node.focus({ preventScroll: true });
}
