// Saves a notebook before `hand_in` reads it, and keeps markers from saving over each other.
import { jupyter } from "./jupyter.js";

const CALLS_HAND_IN = /^[^#\n]*\bhand_in\s*\(/m;

// The text of the cells that have any, without outputs.
function typedText({ cells }) {
  return JSON.stringify([...cells].map((cell) => cell.sharedModel.getSource()).filter(Boolean));
}

// Every way of running a cell ends in CodeCell.execute. INotebookCellExecutor would not do: only one
// plug-in may provide it, and it cannot add to the request's metadata, which student/hand_in.py reads.
export function saveBeforeHandIn(notebooks) {
  const { execute } = jupyter.CodeCell;
  const unfinished = new Map(); // by cell: its latest run, until that ends

  jupyter.CodeCell.execute = (cell, session, metadata) => {
    const panel = notebooks.find(({ content }) => content.widgets.includes(cell));
    if (!panel) return execute(cell, session, metadata);
    const runsHere = () => [...unfinished.values()].filter((run) => run.panel === panel);
    const earlier = runsHere();
    const handsIn = CALLS_HAND_IN.test(cell.model.sharedModel.getSource());
    // The file must hold the outputs of the earlier cells, and later cells must not overtake.
    const waits = handsIn || earlier.some((run) => run.waits);
    const mayFail = cell.model.getMetadata("tags")?.includes("raises-exception");

    async function executeInTurn() {
      if (handsIn) cell.model.clearExecution();
      cell.model.executionState = "running";
      const goOn = (await Promise.all(earlier.map((run) => run.succeeded))).every(Boolean);
      const evidence = goOn && handsIn ? { cardlib_saved: await save(panel.context) } : {};
      if (goOn && !cell.isDisposed) return execute(cell, session, { ...metadata, ...evidence });
      if (!cell.isDisposed) cell.model.executionState = "idle";
      throw new Error("Canceled"); // JupyterLab takes this word for a cell that was not run
    }

    const reply = waits ? executeInTurn() : execute(cell, session, metadata);
    const run = { panel, waits };
    run.succeeded = new Promise((resolve) => (run.end = resolve));
    run.succeeded.then(() => unfinished.get(cell) === run && unfinished.delete(cell));
    unfinished.set(cell, run);
    const onReply = (message) => {
      if (message?.content.status !== "error" || mayFail) return run.end(true);
      for (const each of [run, ...runsHere()]) each.end(false); // JupyterLite drops them with no reply
    };
    reply.then(onReply, () => run.end(false));
    return reply;
  };
}

// Returns the file's path, or "" if the file may lack something that was typed.
async function save(context) {
  const before = typedText(context.model);
  try {
    await context.save();
    return typedText(context.model) === before ? context.path : "";
  } catch {
    return ""; // JupyterLab has shown why
  }
}

// Markers share marking.ipynb, and their marks are in other files. So it is saved only after an edit.
export async function saveMarkingOnlyIfEdited({ context }) {
  if (jupyter.PathExt.basename(context.path) !== "marking.ipynb") return;
  await context.ready;
  const { model } = context;
  let stored = typedText(model);
  if (!stored.includes("from cardlib.course import mark")) return;
  const markClean = () => {
    if (!model.isDisposed && typedText(model) === stored) model.dirty = false;
  };
  for (const news of [model.stateChanged, model.contentChanged]) news.connect(() => queueMicrotask(markClean));
  markClean();
  const saveFile = context.save.bind(context);
  context.save = async () => {
    const text = typedText(model);
    if (text === stored) return markClean();
    await saveFile();
    stored = text;
  };
}
