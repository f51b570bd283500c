// Starting, running and stopping the browser's Python.
import { jupyter, whenShown } from "../jupyter.js";

export function mendKernel(app, { factories }, serviceWorker) {
  const running = new Map(); // by a kernel's id: a promise of the end of the request that it is on
  const factory = factories.get.bind(factories);
  factories.get = (name) => factory(name) && ((options) => start(factory(name), options));

  app.commands.commandExecuted.connect((_, { id }) => {
    if (id !== "notebook:interrupt-kernel") return;
    const panel = app.shell.currentWidget;
    const request = running.get(panel?.sessionContext?.session?.kernel?.id);
    if (request) offerRestart(panel, request);
  });

  async function start(create, options) {
    // A kernel that starts before the service worker never sees the student's files.
    await serviceWorker.ready.catch(() => {});
    // This file names the newest checks, so the browser may not go on using an earlier one.
    const lock = `${app.serviceManager.serverSettings.baseUrl}static/pyodide/pyodide-lock.json`;
    await fetch(lock, { cache: "no-cache" }).then((reply) => reply.blob(), console.warn);
    const kernel = await create({ ...options, sendMessage });
    announce(kernel);

    // The kernel's status cannot tell: it reads "idle" once a waiting cell has been dropped.
    const handle = kernel.handleMessage.bind(kernel);
    running.delete(kernel.id);
    kernel.handleMessage = (message) => {
      const request = handle(message);
      running.set(kernel.id, request);
      return request.finally(() => running.get(kernel.id) === request && running.delete(kernel.id));
    };
    return kernel;

    // JupyterLite drops the waiting cells after any error but an interrupt, even after the
    // intended error of a cell that is tagged raises-exception.
    function sendMessage(message) {
      const goOn = kernel.parent?.content.stop_on_error === false;
      if (goOn && message.header.msg_type === "execute_reply") message.metadata.cause = "interrupt";
      options.sendMessage(message);
    }
  }
}

// Only a host that sends two special headers lets a page interrupt its Python.
async function offerRestart(panel, request) {
  const { Dialog } = jupyter;
  const dialog = new Dialog({
    title: "Restart Python to stop this cell?",
    body:
      "In a browser, only a restart stops a running cell. All that you have written is kept. " +
      "Python forgets its variables, so mend the cell, and then run the cells from the top.",
    buttons: [Dialog.cancelButton({ label: "Keep waiting" }), Dialog.warnButton({ label: "Restart Python" })],
  });
  request.finally(() => dialog.isDisposed || dialog.reject());
  const { button } = await dialog.launch();
  if (!button.accept) return;
  await panel.context.save();
  await panel.sessionContext.restartKernel();
}

// Until Python is ready, the status bar says only "Unknown".
async function announce(kernel) {
  const { Notification } = jupyter;
  const waiting = "Python is starting. A cell that you run now waits for it.";
  const id = Notification.emit(waiting, "in-progress", { autoClose: false });
  kernel.disposed.connect(() => Notification.dismiss(id));
  try {
    await kernel.ready;
    Notification.dismiss(id);
  } catch {
    if (kernel.isDisposed) return; // its notebook was closed
    const message = "Python could not start. Check that you are online, and reload this page.";
    Notification.update({ id, message, type: "error" });
  }
}

// JupyterLite takes two sessions of one name to be the same, and a chapter's file has the name of
// its exercises. Paths differ, and JupyterLab gives the session its name once it has started.
export function keepSessionsApart({ serviceManager: { sessions } }) {
  const start = sessions.startNew.bind(sessions);
  sessions.startNew = (options, ...rest) => start({ ...options, name: options.path }, ...rest);
}

// JupyterLite leaves a restarting kernel off its list, so JupyterLab's next poll would call it dead.
export function listAfterRestarts(_, kernels) {
  const restart = kernels.restart.bind(kernels);
  const list = kernels.listRunning.bind(kernels);
  let restarts = Promise.resolve();
  kernels.restart = (id) => {
    const done = restart(id);
    restarts = Promise.allSettled([restarts, done]);
    return done;
  };
  kernels.listRunning = () => restarts.then(list);
}

// Each Python takes seconds and much memory.
export function startWhenShown(app) {
  app.docRegistry.addWidgetExtension("Notebook", {
    createNew(panel, { sessionContext }) {
      const initialize = sessionContext.initialize.bind(sessionContext);
      const seen = app.restored.then(() => whenShown(panel));
      sessionContext.initialize = () => seen.then(initialize);
    },
  });
}

// JupyterLab drops a cell that is run before its notebook has a session, and says nothing.
export function waitForSession() {
  return {
    async runCell(options) {
      await options.sessionContext?.initialize(); // only the first call does any work
      return jupyter.runCell(options);
    },
  };
}
