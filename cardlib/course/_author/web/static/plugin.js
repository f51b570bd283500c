// cardlib's JupyterLite plug-in: it saves panels as stills, adds the menu "My work", and makes the
// kernel start and run cells as JupyterLab's does.
// It is written as the container that JupyterLab's own builder would make, so it needs no build.
(() => {
  const here = document.currentScript.src;
  let shared;
  const use = async (name) => (await Object.values(shared[name])[0].get())();

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cardlib = {
    init: (scope) => void (shared = scope),
    get: async () => {
      const token = async ([from, name]) => (await use(from))[name];
      const plugin = async (id, activate, requires, provides) => ({
        id: `cardlib:${id}`,
        autoStart: true,
        requires: await Promise.all(requires.map(token)),
        provides: provides && (await token(provides)),
        activate,
      });
      const plugins = await Promise.all([
        plugin("work", keepWork, [
          ["@jupyterlab/docmanager", "IDocumentManager"],
          ["@jupyterlab/mainmenu", "IMainMenu"],
        ]),
        plugin("kernel", mendKernel, [
          ["@jupyterlite/services", "IKernelSpecs"],
          ["@jupyterlite/apputils", "IServiceWorkerManager"],
        ]),
        plugin("sessions", keepSessionsApart, []),
        plugin("shown", startWhenShown, []),
        plugin("cells", waitForSession, [], ["@jupyterlab/notebook", "INotebookCellExecutor"]),
      ]);
      return () => ({ __esModule: true, default: plugins });
    },
  };

  function mendKernel(app, { factories }, serviceWorker) {
    const factory = factories.get.bind(factories);
    factories.get = (name) => factory(name) && ((options) => start(factory(name), options));

    async function start(create, options) {
      // A kernel that starts before the service worker never sees the student's files.
      await serviceWorker.ready.catch(() => {});
      // This file names the newest checks, so the browser may not go on using an earlier one.
      const lock = `${app.serviceManager.serverSettings.baseUrl}static/pyodide/pyodide-lock.json`;
      await fetch(lock, { cache: "no-cache" }).then((reply) => reply.blob(), console.warn);
      const kernel = await create({ ...options, sendMessage });
      announce(Promise.race([kernel.ready, new Promise((end) => kernel.disposed.connect(end))]));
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

  // JupyterLite takes two sessions of one name to be the same, and a chapter's file has the name of
  // its exercises. Paths differ, and JupyterLab gives the session its name once it has started.
  function keepSessionsApart({ serviceManager: { sessions } }) {
    const start = sessions.startNew.bind(sessions);
    sessions.startNew = (options, ...rest) => start({ ...options, name: options.path }, ...rest);
  }

  // A reload brings back every open notebook, and each Python takes seconds and much memory.
  function startWhenShown(app) {
    app.docRegistry.addWidgetExtension("Notebook", {
      createNew(panel, { sessionContext }) {
        const initialize = sessionContext.initialize.bind(sessionContext);
        const seen = app.restored.then(() => shown(panel));
        sessionContext.initialize = () => seen.then(initialize);
      },
    });
  }

  function shown(panel) {
    return new Promise((resolve) => {
      const watcher = new ResizeObserver(() => panel.isVisible && resolve());
      watcher.observe(panel.node);
      panel.disposed.connect(() => watcher.disconnect());
    });
  }

  // JupyterLab drops a cell that is run before its notebook has a session, and says nothing.
  async function waitForSession() {
    const { runCell } = await use("@jupyterlab/notebook");
    return {
      async runCell(options) {
        await options.sessionContext?.initialize(); // only the first call does any work
        return runCell(options);
      },
    };
  }

  // Until Python is ready, the status bar says only "Unknown".
  async function announce(ready) {
    const { Notification } = await use("@jupyterlab/apputils");
    const waiting = "Python is starting. A cell that you run now waits for it.";
    const id = Notification.emit(waiting, "in-progress", { autoClose: false });
    const message = "Python could not start. Check that you are online, and reload this page.";
    ready.then(
      () => Notification.dismiss(id),
      () => Notification.update({ id, message, type: "error" }),
    );
  }

  async function keepWork(app, documents, mainMenu) {
    const contents = app.serviceManager.contents;
    const save = contents.save.bind(contents);
    contents.save = (path, model) => save(path, withStills(model));

    const { Menu } = await use("@lumino/widgets");
    const menu = new Menu({ commands: app.commands });
    menu.title.label = "My work";
    for (const [action, label] of [
      ["download", "Download all my work"],
      ["load", "Load my work from a download…"],
      ["fresh", "Open a fresh copy of this notebook"],
    ]) {
      app.commands.addCommand(`cardlib:${action}`, { label, execute: () => run(action, label) });
      menu.addItem({ command: `cardlib:${action}` });
    }
    mainMenu.addMenu(menu, true, { rank: 90 });

    async function run(action, title) {
      const { showDialog, Dialog } = await use("@jupyterlab/apputils");
      const work = await import(new URL("work.js", here));
      const body = await work[action]({ app, contents, documents }).catch((error) => error.message);
      if (body) showDialog({ title: title.replace("…", ""), body, buttons: [Dialog.okButton()] });
    }
  }

  // A saved widget would reopen as "model not found". This is stills.py, for a site with no server.
  function withStills(model) {
    if (model?.type !== "notebook" || !model.content?.cells) return model;
    const content = structuredClone(model.content);
    for (const { data } of content.cells.flatMap((cell) => cell.outputs ?? [])) {
      if (String(data?.["text/html"]).includes("cardlib-still")) {
        delete data["application/vnd.jupyter.widget-view+json"];
      }
    }
    return { ...model, content };
  }
})();
