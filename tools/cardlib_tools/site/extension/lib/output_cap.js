// Keeps a cell that prints without end from freezing the page.
import { jupyter } from "./jupyter.js";

// site/quiet_loops.py stops sending a little above these.
const MOST = { lines: 2000, characters: 200_000, displays: 300 };
const NOTICE =
  "\n[The rest of this cell's output is not shown, because there is too much of it. " +
  "If the cell is still running, the ■ button stops it.]\n";

export function capOutput(notebooks) {
  const { execute } = jupyter.CodeCell;
  jupyter.CodeCell.execute = (cell, ...rest) => {
    const before = cell.outputArea.future;
    const reply = execute(cell, ...rest);
    const { future } = cell.outputArea;
    const panel = notebooks.find(({ content }) => content.widgets.includes(cell));
    if (future !== before && panel?.hasClass("cardlib-lesson")) {
      future?.registerMessageHook(outputFilter(cell, panel.context));
    }
    return reply;
  };
}

// Returns a function that says whether to show a message. An error or a result is always shown.
function outputFilter(cell, context) {
  let left = { ...MOST };
  let isFull = false;

  const fill = (lastText) => {
    isFull = true;
    cell.outputArea.maxNumberOutputs = Infinity; // or JupyterLab would fold the notice away
    if (lastText) cell.model.outputs.add(lastText);
    cell.model.outputs.add({ output_type: "stream", name: "stderr", text: NOTICE });
    context.save().catch(() => {}); // JupyterLab shows why it failed
    return false;
  };

  return ({ header: { msg_type: type }, content }) => {
    if (type === "clear_output") [left, isFull] = [{ ...MOST }, false];
    if (type !== "stream" && type !== "display_data") return true;
    if (isFull) return false;
    if (type === "display_data") return --left.displays >= 0 || fill();
    const lines = content.text.slice(0, left.characters).split("\n", left.lines + 1);
    const text = lines.join("\n");
    left.lines -= lines.length - 1;
    left.characters -= text.length;
    return text === content.text || fill({ output_type: "stream", name: content.name, text });
  };
}
