// The menu "My work".
import { jupyter } from "../jupyter.js";
import { download, fresh, load } from "./work.js";

const ITEMS = [
  ["cardlib:download", "Download all my work", download],
  ["cardlib:load", "Load my work from a download…", load],
  ["cardlib:fresh", "Open a fresh copy of this notebook", fresh],
];

export function addMenu(app, documents, mainMenu) {
  const lab = { app, documents, contents: app.serviceManager.contents };
  const menu = new jupyter.Menu({ commands: app.commands });
  menu.title.label = "My work";
  for (const [command, label, action] of ITEMS) {
    const execute = async () => {
      const body = await action(lab).catch((error) => error.message);
      const buttons = [jupyter.Dialog.okButton()];
      if (body) jupyter.showDialog({ title: label.replace("…", ""), body, buttons });
    };
    app.commands.addCommand(command, { label, execute });
    menu.addItem({ command });
  }
  mainMenu.addMenu(menu, true, { rank: 90 });
}
