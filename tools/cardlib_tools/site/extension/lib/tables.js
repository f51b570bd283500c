// cardlib's tables in a notebook. panels/static/frame.js sends the two events.
import { element, forEachAdded, indexOfCell, jupyter, keepScrolling } from "./jupyter.js";

const RUNS_ONE_CELL = [
  "notebook:run-cell",
  "notebook:run-cell-and-select-next",
  "notebook:run-cell-and-insert-below",
];

const players = new WeakMap(); // by notebook: a function that runs its cells down to a table

export function lookAfterTables({ commands, shell }, panel) {
  const notebook = panel.content;
  let wanted = null; // the cell whose table the student is waiting for

  const onCommand = (_, { id }) => {
    if (shell.currentWidget !== panel) return;
    if (RUNS_ONE_CELL.includes(id)) {
      const movedOn = id !== "notebook:run-cell";
      wanted = notebook.widgets[notebook.activeCellIndex - Number(movedOn)];
    } else if (/^notebook:(run|restart)/.test(id)) {
      wanted = null;
    }
  };
  commands.commandExecuted.connect(onCommand);
  panel.disposed.connect(() => commands.commandExecuted.disconnect(onCommand));

  // An Enter that is meant for a table, but comes before it, would open the text below for editing.
  const dropEarlyEnter = (event) => {
    const isPlainEnter = event.key === "Enter" && !event.shiftKey && !event.ctrlKey && !event.metaKey;
    const { activeCell } = notebook;
    const isOnText = activeCell?.model.type === "markdown" && event.target === activeCell.node;
    if (!isPlainEnter || !isOnText || !mayShowTable(wanted)) return;
    event.preventDefault();
    event.stopPropagation();
  };
  panel.node.addEventListener("keydown", dropEarlyEnter, { capture: true });

  notebook.node.addEventListener("cardlib-shown", ({ target: table }) => {
    if (!wanted?.node.contains(table) || shell.currentWidget !== panel) return;
    const hasLeft = hasMovedAway(notebook, wanted);
    wanted = null;
    if (!hasLeft) takeSeat(notebook, table);
  });

  // Shift+Enter in a table does what it would have done had the table not taken the keys.
  notebook.node.addEventListener("cardlib-move-on", ({ target: table }) => {
    const next = indexOfCell(notebook, table) + 1;
    if (next === notebook.widgets.length) return commands.execute("notebook:insert-cell-below");
    notebook.activeCellIndex = next;
    commands.execute("notebook:run-cell-and-select-next");
  });

  forEachAdded(panel, ".cardlib-still > :first-child", (banner) => {
    const onclick = () => playAt(indexOfCell(notebook, banner));
    banner.append(element("button", { className: "cardlib-play", onclick }, "▶ Play now"));
  });

  async function playAt(index) {
    const cells = notebook.widgets.slice(0, index + 1).filter(({ model }) => model.type === "code");
    notebook.activeCellIndex = index;
    wanted = notebook.activeCell;
    await jupyter.NotebookActions.runCells(notebook, cells, panel.sessionContext);
  }
  players.set(panel, playAt);
}

// Runs the practice notebook's first cell that calls `practice`, unless its panel is live already.
export async function startPractice(panel) {
  await panel.context.ready;
  await panel.sessionContext.ready;
  const cells = panel.content.widgets;
  const index = cells.findIndex(({ model }) => model.type === "code" && /^practice\(/m.test(model.sharedModel.source));
  if (index < 0 || cells[index].model.executionState === "running") return;
  const live = cells[index].node.querySelector(".cardlib-panel:not(.cardlib-off)");
  if (live) takeSeat(panel.content, live);
  else await players.get(panel)(index);
}

function mayShowTable(cell) {
  if (cell?.model?.type !== "code") return false;
  const isStill = (output) => String(output.data?.["text/html"]).includes("cardlib-still");
  return cell.model.executionState === "running" || cell.model.outputs.toJSON().some(isStill);
}

// A slow table must not snatch the keys from someone who is writing by now.
function hasMovedAway(notebook, cell) {
  const distance = notebook.activeCellIndex - notebook.widgets.indexOf(cell);
  if (distance === 0) return false;
  const isWriting = notebook.mode === "edit" && notebook.activeCell.model.sharedModel.getSource() !== "";
  return distance !== 1 || isWriting;
}

function takeSeat(notebook, table) {
  table.dispatchEvent(new Event("cardlib-take-keys"));
  keepScrolling(() => {
    const fits = table.offsetHeight <= notebook.outerNode.clientHeight;
    table.scrollIntoView({ block: fits ? "nearest" : "start" });
  }, 1200);
}
