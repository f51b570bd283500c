// Room for the notebook on a small screen. course.css has the rest.
import { element, jupyter } from "./jupyter.js";

const PHONE = matchMedia("(max-width: 760px), (max-height: 480px)");
const NO_ROOM_FOR_BOTH = matchMedia("(max-width: 999px)");

export function setLayout(sidebar, className, isOn) {
  document.body.classList.toggle(className, isOn);
  // Lumino measures a box's limits only when it is asked to.
  for (let box = sidebar.parent; box; box = box.parent) box.fit();
}

export function arrange({ shell }, sidebar) {
  document.body.classList.add("cardlib-in-course");
  const isOpen = () => !shell.leftCollapsed;
  const onclick = () => (isOpen() ? shell.collapseLeft() : shell.activateById(sidebar.id));
  const toggle = new jupyter.Widget({ node: element("button", { onclick }, "☰ Course") });
  toggle.id = "cardlib-toggle";
  shell.add(toggle, "top", { rank: -1 });

  const refit = () => setLayout(sidebar, "cardlib-phone", PHONE.matches);
  PHONE.addEventListener("change", refit);
  refit();

  const giveWay = () => {
    if (NO_ROOM_FOR_BOTH.matches && shell.currentWidget?.context) shell.collapseLeft();
  };
  NO_ROOM_FOR_BOTH.addEventListener("change", giveWay);
  shell.currentChanged.connect(giveWay);
  const takeFilesPlace = () => {
    shell.activateById(sidebar.id);
    giveWay();
  };
  takeFilesPlace();

  // An address that names a notebook brings the file list forward, a moment after the start.
  const files = [...shell.widgets("left")].find(({ id }) => id === "filebrowser");
  const watcher = new ResizeObserver(() => files.isVisible && takeFilesPlace());
  if (files) watcher.observe(files.node);
  for (const input of ["pointerdown", "keydown", "click"]) {
    window.addEventListener(input, () => watcher.disconnect(), { capture: true, once: true });
  }
  return giveWay;
}
