// What a notebook gains inside a course: its title, its place, and safety from stray keys and clicks.
import { afterPause, element, forEachAdded, indexOfCell, jupyter, keepScrolling, whenShown } from "./jupyter.js";

// A table invites these keys, and JupyterLab would turn the selected cell into a heading.
export function muteHeadingKeys({ commands }) {
  commands.addCommand("cardlib:nothing", { execute() {} });
  const selector = ".cardlib-lesson .jp-Notebook.jp-mod-commandMode:not(.jp-mod-readWrite) :focus";
  for (const key of "123456") commands.addKeyBinding({ command: "cardlib:nothing", keys: [key], selector });
}

// Running a check wipes its output. student/live.py keeps the record if there is no answer to check yet.
export function sendLastRecord() {
  const { execute } = jupyter.CodeCell;
  jupyter.CodeCell.execute = (cell, session, metadata) => {
    const records = cell.model.outputs.toJSON().map((output) => output.metadata?.cardlib);
    const record = records.find((each) => each?.status);
    return execute(cell, session, record ? { ...metadata, cardlib_record: JSON.stringify(record) } : metadata);
  };
}

const openedAtHeading = new WeakSet();

export function followHeadingLinks(panel, finding) {
  const setFragment = panel.setFragment.bind(panel);
  panel.setFragment = async (fragment) => {
    openedAtHeading.add(panel);
    if (await finding) await showHeading(panel, fragment);
    else setFragment(fragment);
  };
}

export async function dressLesson(app, panel, finding) {
  const course = await finding;
  if (!course) return;
  panel.addClass("cardlib-lesson");
  saveOneAtATime(panel.context);
  keepFoldsRendered(panel);
  followSectionLinks(app, panel);
  addRunButtons(app, panel);
  await panel.context.ready;
  showTitle(panel, course);
  reportProgress(panel, course);
  await keepPlace(app, panel, course);
}

// JupyterLab finds only a heading that it has drawn, so this looks in the cells' source.
async function showHeading(panel, fragment) {
  await panel.revealed;
  await whenShown(panel);
  const notebook = panel.content;
  const id = decodeURIComponent(fragment.slice(1));
  const index = notebook.widgets.findIndex(({ model }) => model.type === "markdown" && headingIds(model).includes(id));
  if (index < 0) return notebook.setFragment(fragment);
  const cell = notebook.widgets[index];
  notebook.activeCellIndex = index;
  await notebook.scrollToItem(index, "start");
  await whenShown(cell);
  const heading = () => cell.node.querySelector(`[data-jupyter-id="${CSS.escape(id)}"]`) ?? cell.node;
  keepScrolling(() => heading().scrollIntoView({ block: "start" }), 2000);
}

function headingIds({ sharedModel }) {
  const headings = [...sharedModel.source.matchAll(/^#+ (.*)/gm)];
  return headings.map(([, text]) => text.replaceAll("`", "").replaceAll(" ", "-"));
}

function showTitle(panel, course) {
  // JupyterLab renames the file when a tab's label changes. If that cannot be stopped, the label stays.
  if (!panel._onTitleChanged || !panel.title.changed.disconnect(panel._onTitleChanged, panel)) return;
  const relabel = () => {
    const notebook = course.find(panel.context.path);
    if (notebook) panel.title.label = course.label(notebook);
  };
  course.addEventListener("change", relabel);
  panel.disposed.connect(() => course.removeEventListener("change", relabel));
}

function reportProgress(panel, course) {
  let path = panel.context.path;
  const report = () => {
    if (panel.isDisposed || panel.context.path !== path) course.follow(path, null);
    if (panel.isDisposed) return;
    path = panel.context.path;
    course.follow(path, panel.model.toJSON());
  };
  const soon = afterPause(300, report);
  for (const news of [panel.model.contentChanged, panel.context.pathChanged, panel.disposed]) {
    news.connect(soon);
  }
  report();
}

async function keepPlace(app, panel, course) {
  const notebook = panel.content;
  const remember = afterPause(250, () => {
    if (panel.isDisposed || !panel.isVisible) return;
    const { path } = panel.context;
    const edge = notebook.outerNode.getBoundingClientRect().top + 20;
    const top = notebook.widgets.findIndex((cell) => cell.node.getBoundingClientRect().bottom > edge);
    course.spots.update({ [path]: { top, active: notebook.activeCellIndex } });
    const known = course.find(path);
    if (known && !known.isPractice) course.place.update({ path, label: course.label(known) });
    course.announce();
  });
  // Only what the student does counts: opening a notebook and drawing it scroll it too.
  let hasBegun = false;
  const begin = () => {
    hasBegun = true;
    notebook.outerNode.addEventListener("scroll", remember);
    remember();
  };
  for (const input of ["wheel", "pointerdown", "keydown"]) {
    notebook.node.addEventListener(input, begin, { capture: true, passive: true });
  }

  await Promise.all([app.restored, panel.revealed]);
  await whenShown(panel);
  const spot = course.spots.read()[panel.context.path];
  const cell = notebook.widgets[spot?.top];
  if (!cell || openedAtHeading.has(panel)) return;
  notebook.activeCellIndex = spot.active;
  if (spot.top === 0) return;
  await notebook.scrollToItem(spot.top, "start");
  await whenShown(cell); // on a slow machine, JupyterLab gives up before it has drawn the cell
  if (!hasBegun) keepScrolling(() => cell.node.scrollIntoView({ block: "start" }), 2000);
}

// When Ctrl+S overlaps an autosave, JupyterLab takes one for another program's change to the file.
function saveOneAtATime(context) {
  const save = context.save.bind(context);
  let latest = Promise.resolve();
  context.save = () => (latest = latest.then(save, save));
}

// A double click opens a text cell for editing, which would show a solution's HTML.
function keepFoldsRendered({ node }) {
  const onDoubleClick = (event) => {
    if (event.target.closest(".jp-MarkdownCell details")) event.stopPropagation();
  };
  const onClick = (event) => {
    if (event.detail > 1 && event.target.closest("summary")) event.preventDefault(); // it would close again
  };
  node.addEventListener("dblclick", onDoubleClick, { capture: true });
  node.addEventListener("click", onClick, { capture: true });
}

// JupyterLab follows the links in a text cell, but not those in a widget.
function followSectionLinks({ commands }, panel) {
  panel.node.addEventListener("click", (event) => {
    const link = event.target.closest("a.cardlib-section");
    if (!link) return;
    event.preventDefault();
    const [file, heading] = link.getAttribute("href").split("#");
    const path = jupyter.PathExt.join(jupyter.PathExt.dirname(panel.context.path), decodeURIComponent(file));
    commands.execute("rendermime:handle-local-link", { path, id: heading ? `#${heading}` : "" });
  });
}

// A touch screen has no Shift+Enter. course.css shows these buttons only there.
function addRunButtons(app, panel) {
  forEachAdded(panel, ".jp-Cell > .jp-Cell-inputWrapper", (input) => {
    const onclick = async () => {
      panel.content.activeCellIndex = indexOfCell(panel.content, input);
      panel.content.deselectAll();
      await app.commands.execute("notebook:run-cell");
      showResult(panel.content, input.closest(".jp-Cell"));
    };
    const label = input.closest(".jp-CodeCell") ? "▶ Run" : "✓ Done";
    input.after(element("button", { className: "cardlib-run", onclick }, label));
  });
}

// The button is above the cell's output, which may start below the screen. A table scrolls by itself.
function showResult(notebook, cell) {
  const output = cell.querySelector(".jp-OutputArea");
  const page = notebook.outerNode.getBoundingClientRect();
  const button = cell.querySelector(".cardlib-run").getBoundingClientRect();
  const hasScrolledAway = button.bottom < page.top || button.top > page.bottom;
  if (!output || hasScrolledAway) return;
  keepScrolling(() => {
    if (output.querySelector(".cardlib-panel")) return;
    output.scrollIntoView({ block: output.offsetHeight <= page.height ? "nearest" : "start" });
  }, 400);
}
