// cardlib's JupyterLite plug-in: it saves panels as stills, and adds the menu "My work".
// It is written as the container that JupyterLab's own builder would make, so it needs no build.
(() => {
  const here = document.currentScript.src;
  let shared;
  const use = async (name) => (await Object.values(shared[name])[0].get())();

  window._JUPYTERLAB ??= {};
  window._JUPYTERLAB.cardlib = {
    init: (scope) => void (shared = scope),
    get: async () => {
      const names = ["@jupyterlab/docmanager", "@jupyterlab/mainmenu"];
      const [{ IDocumentManager }, { IMainMenu }] = await Promise.all(names.map(use));
      const plugin = {
        id: "cardlib:work",
        autoStart: true,
        requires: [IDocumentManager, IMainMenu],
        activate,
      };
      return () => ({ __esModule: true, default: [plugin] });
    },
  };

  async function activate(app, documents, mainMenu) {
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
