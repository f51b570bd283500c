// Keeps a cell that prints without end from freezing the page.
import { jupyter, keepScrolling } from "./jupyter.js";

// site/quiet_loops.py stops sending a little above these.
const MOST = { lines: 2000, characters: 200_000, displays: 300 };
const NOTICE =
  "The rest of this cell's output is not shown, because there is too much of it.\n" +
  "If the cell is still running, the ■ button stops it.\n";

export function capOutput(notebooks) {
  const { execute } = jupyter.CodeCell;
  jupyter.CodeCell.execute = (cell, ...rest) => {
    const before = cell.outputArea.future;
    cell.outputArea.removeClass("cardlib-capped");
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
    if (lastText) cell.model.outputs.add(lastText);
    showNotice(cell.outputArea);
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

// The output goes into a low box that is scrolled to its end, so that the notice is in sight.
function showNotice(area) {
  area.model.add({ output_type: "stream", name: "stderr", text: NOTICE });
  if (area.model.length > area.maxNumberOutputs) area.maxNumberOutputs = Infinity; // or it is folded away
  area.addClass("cardlib-capped");
  keepScrolling(() => (area.node.scrollTop = area.node.scrollHeight), 1500);
}
