// What only the browser edition needs: a kernel that behaves as JupyterLab's does, and care of the work.
import { borrow, jupyter, plugin } from "../jupyter.js";
import { keepSessionsApart, listAfterRestarts, mendKernel, startWhenShown, waitForSession } from "./kernel.js";
import { addMenu } from "./menu.js";
import { guardWork } from "./safety.js";

export async function plugins(shared) {
  await borrow(shared, {
    "@jupyterlab/apputils": ["Dialog", "Notification", "showDialog"],
    "@jupyterlab/docmanager": ["IDocumentManager"],
    "@jupyterlab/mainmenu": ["IMainMenu"],
    "@jupyterlab/notebook": ["INotebookCellExecutor", "runCell"],
    "@jupyterlite/apputils": ["IServiceWorkerManager"],
    "@jupyterlite/services": ["IKernelClient", "IKernelSpecs"],
    "@lumino/widgets": ["Menu"],
  });
  return [
    plugin("work", [jupyter.IDocumentManager, jupyter.IMainMenu], addMenu),
    plugin("safety", [jupyter.IDocumentManager, jupyter.INotebookTracker], guardWork),
    plugin("stills", [], saveStills),
    plugin("link", [jupyter.IDocumentManager], keepLinkInFront),
    plugin("kernel", [jupyter.IKernelSpecs, jupyter.IServiceWorkerManager], mendKernel),
    plugin("restarts", [jupyter.IKernelClient], listAfterRestarts),
    plugin("sessions", [], keepSessionsApart),
    plugin("shown", [], startWhenShown),
    plugin("cells", [], waitForSession, jupyter.INotebookCellExecutor),
  ];
}

// On a slow network, the last visit's tabs come back after a linked notebook has opened, and cover it.
function keepLinkInFront(app, documents) {
  const path = new URLSearchParams(location.search).get("path");
  if (!path) return;
  app.restored.then(() => documents.findWidget(path) && documents.openOrReveal(path));
}

// A saved widget would reopen as "model not found". This is stills.py, for a site with no server.
function saveStills({ serviceManager: { contents } }) {
  const save = contents.save.bind(contents);
  contents.save = (path, model) => {
    if (model?.type !== "notebook" || !model.content?.cells) return save(path, model);
    const content = structuredClone(model.content);
    for (const { data } of content.cells.flatMap((cell) => cell.outputs ?? [])) {
      if (String(data?.["text/html"]).includes("cardlib-still")) {
        delete data["application/vnd.jupyter.widget-view+json"];
      }
    }
    return save(path, { ...model, content });
  };
}
